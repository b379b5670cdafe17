"""`plurisnake infer-rules`."""

import json
from typing import Annotated

import typer

from plurisnake._native import ANY_PUZZLE, Inference
from plurisnake.cli import errors, output
from plurisnake.cli.errors import Status
from plurisnake.cli.reading import Paths, Reading


def infer_rules(
    paths: Paths,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one JSON object for each game.")
    ] = False,
) -> None:
    """Find the options under which an app's own replays all verify.

    Whatever options the replays name, every set is tried. Those that fit are listed, the strictest
    first, with a board and moves to try in the app for each option that is left open. If none fits,
    it shows the nearest and the first move that breaks it, and the exit status is 1.

    Examples:
      plurisnake infer-rules games-from-my-app/
      plurisnake infer-rules season.msgpack.gz --json
    """
    from plurisnake.render import inference, words
    from plurisnake.render.terminal import has_symbols

    reading, evidence, unloaded = Reading(ANY_PUZZLE), Inference(), 0
    for path in paths:
        for file, block in reading.blocks(path):
            for verdict in block.verdicts():
                label = f"{output.escape(file)}[{verdict.index}]"
                if (replay := verdict.replay) is not None:
                    evidence.add(replay, label)
                else:
                    unloaded += 1
                    errors.complain(f"{label} is left out: {words.verdict_line(verdict)}")

    findings = evidence.findings(experiments=not as_json)
    if as_json:
        for found in findings:
            print(json.dumps({"game": found["game"], "fits": found["fits"]}))
            if found["nearest"]:
                output.note(inference.nearest_in_a_line(found))
    elif findings:
        console = output.console()
        console.print(inference.report(findings, symbols=has_symbols(console)))

    if reading.problems:
        raise typer.Exit(Status.WRONG_CALL)
    if unloaded or any(found["nearest"] for found in findings):
        raise typer.Exit(Status.REJECTED)
