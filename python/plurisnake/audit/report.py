"""The findings as an HTML page without scripts, and a viewer page for each pair that it lists."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from html import escape
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from plurisnake import __version__, verify
from plurisnake.audit import spread, summary
from plurisnake.audit.findings import Findings, Group, Member, Pair
from plurisnake.audit.summary import counted
from plurisnake.render.bundle import style_sheet
from plurisnake.render.html import viewer_html
from plurisnake.replay.atomic import write_whole
from plurisnake.replay.escaping import escape as without_controls

_PAIR_PAGE = re.compile(r"group-\d+-\d+\.html")
_LISTED_PROBLEMS = 1000
_LONGEST_NAME = 64
_TITLES = {"wipeout": "Tile Wipeout", "snake": "PluriSnake"}

_PAGE = """\
<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Audit of {replays}</title>
<style>{style}</style>
</head>
<body>
<main class="page">
<header class="masthead"><h1 class="brand">Audit of {replays}</h1></header>
{sections}
<p class="muted">plurisnake {version}</p>
</main>
</body>
</html>
"""


def pairs_folder(report: Path) -> Path:
    return report.with_name(f"{report.stem}.pairs")


def write(path: Path, findings: Findings) -> None:
    """Write the report last, so that its links never lead nowhere."""
    folder = pairs_folder(path)
    written = set()
    for group in findings.largest_groups:
        folder.mkdir(exist_ok=True)
        for number, pair in enumerate(group.pairs, 1):
            page = folder / _pair_page(group, number)
            write_whole(page, _viewer(group, pair, path.name, findings.puzzles_checked).encode())
            written.add(page)
    write_whole(path, _page(findings, folder.name).encode())
    for page in set(folder.glob("*.html")) - written:
        if _PAIR_PAGE.fullmatch(page.name):
            page.unlink()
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
    return without_controls(f"{place} by {member.player}" if member.player else place)


def _page(findings: Findings, folder: str) -> str:
    sections = [
        _headline(findings),
        _problems(findings),
        _verdicts(findings),
        *(_scores(game, findings) for game in _TITLES if game in findings.scores),
        _copies(findings, folder),
        _rejections(findings),
    ]
    own_style = files("plurisnake.audit").joinpath("report.css").read_text(encoding="utf-8")
    return _PAGE.format(
        replays=counted(findings.replays, "replay"),
        style=style_sheet(("theme.css",)) + own_style,
        sections="\n".join(sections),
        version=__version__,
    )


def _text(value: object) -> str:
    return escape(without_controls(str(value)))


def _card(name: str, heading: str, *parts: str) -> str:
    return f'<section id="{name}" class="card"><h2>{heading}</h2>{"".join(parts)}</section>'


def _note(text: str) -> str:
    return f'<p class="muted">{text}</p>'


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]], kind: str) -> str:
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<table class="{kind}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def _headline(findings: Findings) -> str:
    figures = [
        (findings.codes["ok"], "ok", "good"),
        (findings.rejected, "rejected", "bad"),
        *([(findings.grouped, "in groups of copies", "warn")] if findings.screened else []),
        (len(findings.problems), "sources not read in full", "bad"),
    ]
    cards = (
        f'<p class="card {tone if count else ""}"><strong>{count:,}</strong> {label}</p>'
        for count, label, tone in figures
    )
    notice = "" if findings.puzzles_checked else f'<p class="notice">{summary.UNCHECKED}</p>'
    return f'<div class="figures">{"".join(cards)}</div>{notice}'


def _problems(findings: Findings) -> str:
    if not findings.problems:
        return ""
    rows = [
        (_text(source), "all" if offset is None else f"from offset {offset}", _text(cause))
        for source, offset, cause in findings.problems[:_LISTED_PROBLEMS]
    ]
    table = _table(("Source", "Part", "Cause"), rows, "listing")
    return _card("problems", "Could not be read", _first(len(rows), len(findings.problems)), table)


def _first(listed: int, total: int) -> str:
    return _note(f"The first {listed:,} of {total:,}.") if listed < total else ""


def _verdicts(findings: Findings) -> str:
    rows = [
        (_badge(code), f"{count:,}", _share(count / findings.replays))
        for code, count in findings.codes.most_common()
    ]
    return _card("verdicts", "Verdicts", _table(("Code", "Replays", "Share"), rows, "counts"))


def _share(part: float) -> str:
    return "under 0.01%" if part < 0.0001 else f"{part:.2%}"


def _badge(code: str) -> str:
    return f'<span class="badge {"good" if code == "ok" else "bad"}">{code}</span>'


def _scores(game: str, findings: Findings) -> str:
    counts = findings.scores[game]
    bins = spread.bins(counts)
    tallest = max(count for _, _, count in bins)
    bars = "".join(
        f'<div title="{spread.label(low, high)}: {counted(count, "replay")}">'
        f'<i style="height:{count / tallest:.2%};min-height:{2 if count else 0}px"></i></div>'
        for low, high, count in bins
    )
    quantiles = spread.quantiles(counts)
    return _card(
        f"scores-{game}",
        f"Scores of {_TITLES[game]}",
        _note(f"{counted(counts.total(), 'accepted replay')}; the tallest bar is {tallest:,}."),
        f'<div class="bars" role="img" aria-label="A histogram of the scores">{bars}</div>',
        f'<p class="axis"><span>{bins[0][0]:,}</span><span>{bins[-1][1]:,}</span></p>',
        _table(list(quantiles), [[f"{score:,}" for score in quantiles.values()]], "quantiles"),
    )


def _copies(findings: Findings, folder: str) -> str:
    shown = findings.largest_groups
    notes = [summary.copies(findings)]
    if 0 < len(shown) < findings.groups:
        notes.append(f"These are the largest {len(shown):,}; the rows name every replay's group.")
    if any(not pair.ordered for group in shown for pair in group.pairs):
        notes.append("A file has no trusted time of arrival, so it cannot show who copied whom.")
    groups = (_group(group, folder) for group in shown)
    return _card("copies", "Copies", _note(" ".join(notes)), *groups)


def _group(group: Group, folder: str) -> str:
    is_ordered = all(pair.ordered for pair in group.pairs)
    sides = ("Earlier", "Later") if is_ordered else ("One replay", "Another")
    unlisted = group.size - len(group.pairs) - 1
    return (
        f'<h3 id="group-{group.number}">Group {group.number}: '
        f'<span class="muted">{counted(group.size, "replay")}</span></h3>'
        + _table((*sides, "Shared", "Viewer"), _pair_rows(group, folder), "listing pairs")
        + (_note(f"And {unlisted:,} more.") if unlisted else "")
    )


def _pair_rows(group: Group, folder: str) -> Iterator[Sequence[str]]:
    for number, (first, second, common, _) in enumerate(group.pairs, 1):
        yield (
            _member(first),
            _member(second),
            f"{counted(common.shared, 'move')}, {common.overlap:.0%}",
            f'<a href="./{_link(folder)}/{_pair_page(group, number)}">Side by side</a>',
        )


def _member(member: Member) -> str:
    name = f"<b><bdi>{_text(member.player[:_LONGEST_NAME])}</bdi></b> " if member.player else ""
    game = f"{_TITLES[member.replay.game]}, score {verify(member.replay).score:,}"
    return f'{name}{_text(member.place)}<br><span class="muted">{game}</span>'


def _rejections(findings: Findings) -> str:
    if not findings.rejections:
        return ""
    rows = [(_text(place), _badge(code), _text(why)) for place, code, why in findings.rejections]
    table = _table(("Replay", "Code", "Cause"), rows, "listing")
    return _card("rejected", "Rejected", _first(len(rows), findings.rejected), table)
