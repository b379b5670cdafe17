"""The findings in a few lines, for a terminal."""

from collections.abc import Iterator, Sequence

from plurisnake._plurals import counted
from plurisnake.audit.findings import Findings
from plurisnake.audit.outputs import Outputs

_LISTED = 10

UNCHECKED = "The puzzles of replays in files were not checked: each was played on the one it names."


def copies(findings: Findings) -> str:
    if not findings.screened:
        return "Copies were not looked for."
    if not findings.groups:
        return "No copies were found."
    return f"{findings.grouped:,} replays are in {counted(findings.groups, 'group')} of copies."


def lines(findings: Findings, outputs: Outputs) -> Iterator[str]:
    """The lines hold other people's text: escape them."""
    ok, rejected = findings.codes["ok"], findings.rejected
    yield f"{counted(findings.replays, 'replay')}: {ok:,} ok, {rejected:,} rejected"
    for code, count in findings.codes.most_common():
        if code != "ok":
            yield f"  {code:<15}{count:>{len(f'{rejected:,}')},}"
    yield copies(findings)
    if findings.flags:
        counts = (f"{count:,} {kind}" for kind, count in findings.flags.most_common())
        yield f"Other flags, which are no proof: {', '.join(counts)}."
    if not findings.puzzles_checked:
        yield UNCHECKED
    rejections = [f"{place}: {code}: {message}" for place, code, message in findings.rejections]
    yield from _listing("Rejected:", rejections, rejected)
    yield from _listing("Could not be read:", findings.problems, len(findings.problems))
    if findings.flagged is not None:
        yield f"Flagged {counted(findings.flagged, 'more entry', 'more entries')}."
    if findings.hidden is not None:
        yield f"Hid {counted(findings.hidden, 'more entry', 'more entries')}."
    for name, path in (("Rows", outputs.rows), ("Report", outputs.report)):
        if path:
            yield f"{name}: {path}"


def _listing(heading: str, items: Sequence[object], total: int) -> Iterator[str]:
    if items:
        yield heading
        yield from (f"  {item}" for item in items[:_LISTED])
    if total > _LISTED:
        yield f"  and {total - _LISTED:,} more"
