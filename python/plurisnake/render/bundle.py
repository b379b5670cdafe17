"""Puts the modules and style sheets of `web/` into one HTML file that needs no network."""

import base64
import hashlib
import html
import json
import posixpath
import re
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

# The modules keep to these two forms, which is what lets so little code join them.
_IMPORT = re.compile(r'^import (\{[\w\s,]+\}) from "(\.[\w./-]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)

_ICON = "icon.svg"

_PAGE = """\
<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="{icon}">
<style>{style}</style>
</head>
<body>
<div id="root" class="page {kind}"><noscript>This page needs JavaScript.</noscript></div>
<script id="data" type="application/json">{data}</script>
<script type="module">{script}</script>
</body>
</html>
"""


def one_file_page(
    entry: str, sheets: Sequence[str], data: Mapping[str, Any], *, title: str, served: bool
) -> str:
    """A page, all in ASCII, that calls `start(root, data)` of the module `entry`.

    Only a page that is `served` may make requests, and only to its own server.
    """
    script, style = _script(entry), style_sheet(tuple(sheets))
    policy = [
        "default-src 'none'",
        f"script-src {_digest(script)}",
        f"style-src {_digest(style)}",
        "img-src data:",
        "base-uri 'none'",
        "form-action 'none'",
        *(["connect-src 'self'"] if served else []),
    ]
    return _PAGE.format(
        policy="; ".join(policy),
        title=html.escape(title).encode("ascii", "xmlcharrefreplace").decode(),
        icon=_icon_url(),
        style=style,
        kind=posixpath.dirname(entry) + "-page",
        # With no "<" in it, no text of a replay can end the element or open a comment.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
    )


@cache
def _script(entry: str) -> str:
    """Each module in a function of its own, after those that it imports."""
    linked: dict[str, str] = {}

    def link(name: str) -> str:
        def bind(found: re.Match[str]) -> str:
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
            return f"const {found[1]} = {link(imported)};"

        module = f'modules["{name}"]'
        if name not in linked:
            source = _IMPORT.sub(bind, _read(name))
            exported = ", ".join(export for _, export in _EXPORT.findall(source))
            body = _EXPORT.sub(r"\1", source)
            linked[name] = f"{module} = (() => {{\n{body}return {{ {exported} }};\n}})();\n"
        return module

    main = link(entry)
    data = 'JSON.parse(document.getElementById("data").textContent)'
    start = f'{main}.start(document.getElementById("root"), {data});\n'
    script = "\n".join(["\nconst modules = {};\n", *linked.values(), start])
    return re.sub(r"[^\x00-\x7f]", lambda found: f"\\u{{{ord(found[0]):x}}}", script)


@cache
def style_sheet(sheets: tuple[str, ...]) -> str:
    """These sheets of `web/` as one, with the icon inside it."""
    return "\n".join(map(_read, sheets)).replace(f'url("{_ICON}")', f'url("{_icon_url()}")')


def _icon_url() -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(_read(_ICON).encode()).decode()}"


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _read(name: str) -> str:
    return files("plurisnake").joinpath("web").joinpath(name).read_text(encoding="utf-8")
