"""The findings as an HTML page without scripts, and a viewer page for each pair that it lists."""

import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from plurisnake import __version__, verify
from plurisnake._plurals import counted
from plurisnake.audit import spread, summary
from plurisnake.audit.findings import Findings, Group, Member, Pair
from plurisnake.games import GAMES
from plurisnake.render.bundle import style_sheet
from plurisnake.render.html import viewer_html
from plurisnake.replay.atomic import whole_file
from plurisnake.replay.escaping import escape

_PAIR_PAGE = re.compile(r"group-\d+-\d+\.html")


def pairs_folder(report: Path) -> Path:
    return report.with_name(f"{report.stem}.pairs")


def write(path: Path, findings: Findings, *, private: bool) -> None:
    """Write the report last, so that its links never lead nowhere."""

    def save(file: Path, html: str) -> None:
        with whole_file(file, private=private) as opened:
            opened.write(html.encode())

    folder = pairs_folder(path)
    written = set()
    for group in findings.largest_groups:
        folder.mkdir(0o700 if private else 0o777, exist_ok=True)
        for number, pair in enumerate(group.pairs, 1):
            file = folder / _pair_page(group, number)
            save(file, _viewer(group, pair, path.name, findings.puzzles_checked))
            written.add(file)
    save(path, page(findings, folder.name))
    for file in set(folder.glob("*.html")) - written:
        if _PAIR_PAGE.fullmatch(file.name):
            file.unlink()
    with suppress(OSError):
        folder.rmdir()


def _pair_page(group: Group, number: int) -> str:
    return f"group-{group.number}-{number}.html"


def _link(name: str) -> str:
    return quote(name, errors="surrogateescape")


def _viewer(group: Group, pair: Pair, report_name: str, is_checked: bool) -> str:
    return viewer_html(
        pair.first.replay,
        pair.second.replay,
        expect=pair.first.replay.puzzle if is_checked or pair.ordered else None,
        labels=[_label(pair.first), _label(pair.second)],
        title=f"Group {group.number}",
        back=("Audit", f"../{_link(report_name)}#group-{group.number}"),
    )


def _label(member: Member) -> str:
    """Short enough to head a board."""
    source, number, offset = member.place
    place = f"Entry {number}" if offset is None else f"{Path(source).name}[{number}]"
    return escape(f"{place} by {member.player}" if member.player else place)


def page(findings: Findings, folder: str = "") -> str:
    """The report, which links to the viewer pages if they have a `folder`."""
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["visible"] = lambda value: escape(str(value))
    templates.filters["number"] = "{:,}".format
    templates.filters["counted"] = counted
    return templates.get_template("report.html").render(
        findings=findings,
        games=GAMES,
        spread=spread,
        summary=summary,
        earned=lambda replay: verify(replay, expect=replay.puzzle).score,
        has_viewers=bool(folder),
        pair_link=lambda group, number: f"./{_link(folder)}/{_pair_page(group, number)}",
        theme=style_sheet(("theme.css",)),
        version=__version__,
    )
