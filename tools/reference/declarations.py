"""Tables of the JavaScript package, from its TypeScript declarations as Biome formats them."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

import plurisnake
from reference.markdown import code, one_line, table

_WEB = Path(plurisnake.__file__).parent / "web"
# A comment, and a declaration: its first line, and any that are indented or that close a bracket.
_DECLARATION = re.compile(
    r"^(?:/\*\*(?P<comment>(?:(?!\*/).)*)\*/\n)?(?P<text>[\w\[][^\n]*(?:\n+[ )}][^\n]*)*)",
    re.MULTILINE | re.DOTALL,
)


def exports(file: str) -> None:
    """A module's functions."""
    found = _declarations((_WEB / file).read_text("utf-8"))
    rows = (
        (_shape(text.removeprefix("export function ")), comment)
        for text, comment in found
        if text.startswith("export function ")
    )
    table(("Function", "Meaning"), rows)


def interface(file: str, name: str) -> None:
    """The members of an interface or a class."""
    source = (_WEB / file).read_text("utf-8")
    (body,) = re.findall(rf"(?ms)^export (?:interface|class) {name}\b[^\n]*\n(.*?)^}}", source)
    table((code(name), "Meaning"), _members(body))


def _members(body: str, prefix: str = "") -> Iterator[tuple[str, str]]:
    for text, comment in _declarations(textwrap.dedent(body)):
        head, _, inside = text.removeprefix("readonly ").partition("\n")
        if head.endswith(": {") and "(" not in head:
            name = head.removesuffix(": {")
            yield from [(code(name), comment)] if comment else []
            yield from _members(inside.rpartition("\n")[0], f"{name}.")
        else:
            yield _shape(prefix + text.removeprefix("readonly ")), comment


def _declarations(source: str) -> Iterator[tuple[str, str]]:
    for found in _DECLARATION.finditer(source):
        yield found["text"], re.sub(r"(?m)^ \*", "", found["comment"] or "")


def _shape(declaration: str) -> str:
    text = one_line(declaration).removesuffix(";").replace("( ", "(").replace(", )", ")")
    return code(re.sub(r"^(\w+)\.new ", r"new \1", text).replace("; }", " }"))
