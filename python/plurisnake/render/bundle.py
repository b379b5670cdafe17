"""Puts the modules, style sheets and engine of `web/` into one HTML file that needs no network.

The modules stay modules. The page's one script, `web/boot.js`, lists them in an import map.
"""

import base64
import gzip
import hashlib
import html
import json
import posixpath
import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

_SPECIFIER = re.compile(r'(\b(?:from |import |import\())"(\.\.?/[^"]+)"')
_SHEET_IMPORT = re.compile(r'@import "([^"]+)";')
_COMMENT_LINES = re.compile(r"^ *(?://[^\n]*|/\*(?:(?!\*/).)*\*/)\n", re.MULTILINE | re.DOTALL)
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
<style nonce="{nonce}">{style}</style>
</head>
<body>
<main id="root" class="page standalone"><div id="fallback">
{preview}
<p class="notice">To play or step through a game, open this page in Safari 16.4, Chrome 111,
Firefox 121 or later, with JavaScript and WebAssembly enabled.</p>
</div></main>
<script id="data" type="application/json">{data}</script>
<script id="parts" type="application/json">{parts}</script>
<script nonce="{nonce}">{boot}</script>
</body>
</html>
"""


def one_file_page(
    entry: str,
    data: Mapping[str, Any],
    *,
    title: str,
    solver: bool,
    served: bool = False,
    preview: str = "",
) -> str:
    """A page, all in ASCII, that calls `start(root, data)` of the module `entry`.

    Only a page that is `served` may make requests, and only to its own server. `preview` is HTML
    to show where the script cannot run, as in the file previews of iOS.
    """
    contents = {
        "title": _in_ascii(html.escape(title)),
        "preview": _in_ascii(preview),
        # With no "<" in it, no text of a replay can end the element or open a comment.
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    }
    # No text can hold its own digest, so this serves as a random nonce would, and is repeatable.
    nonce = hashlib.sha256(json.dumps(contents).encode()).hexdigest()
    policy = [
        "default-src 'none'",
        f"script-src 'nonce-{nonce}' 'wasm-unsafe-eval'",
        f"style-src 'nonce-{nonce}'",
        "img-src data:",
        "base-uri 'none'",
        "form-action 'none'",
        *(["worker-src blob:"] if solver else []),
        *(["connect-src 'self'"] if served else []),
    ]
    binaries = ["engine", "solver"] if solver else ["engine"]
    parts = {
        "entry": entry,
        "modules": _packed_modules(entry),
        "styles": _packed_styles(),
        "binaries": {name: _packed_file(f"engine/{name}.wasm") for name in binaries},
    }
    return _PAGE.format(
        **contents,
        policy="; ".join(policy),
        nonce=nonce,
        icon=_icon_url(),
        style=style_sheet(("theme.css",)),
        parts=json.dumps(parts),
        boot=source("boot.js"),
    )


def _in_ascii(markup: str) -> str:
    return markup.encode("ascii", "xmlcharrefreplace").decode()


@cache
def _packed_modules(entry: str) -> str:
    """`entry` and all that it imports.

    A module in a `data:` URL has no folder, so its imports are given their paths from `web/`.
    """
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        def rewrite(found: re.Match[str]) -> str:
            imported = resolve(name, found[2])
            add(imported)
            return f'{found[1]}"{imported}"'

        if name not in modules:
            modules[name] = ""
            modules[name] = _SPECIFIER.sub(rewrite, source(name))

    add(entry)
    return _packed(json.dumps(modules).encode())


@cache
def _packed_styles() -> str:
    return _packed(style_sheet(("components.css",)).encode())


@cache
def _packed_file(name: str) -> str:
    return _packed(_bytes(name))


def _packed(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, mtime=0)).decode()


@cache
def style_sheet(sheets: tuple[str, ...]) -> str:
    """These sheets of `web/` as one, with what they import and the icon inside it."""
    joined = "\n".join(map(_with_imports, sheets))
    return joined.replace(f'url("{_ICON}")', f'url("{_icon_url()}")')


def _with_imports(sheet: str) -> str:
    return _SHEET_IMPORT.sub(lambda found: _with_imports(resolve(sheet, found[1])), source(sheet))


def resolve(importer: str, specifier: str) -> str:
    """The path from `web/` of a file that another imports."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), specifier))


def _icon_url() -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(_bytes(_ICON)).decode()}"


def source(name: str) -> str:
    """A script or style sheet of `web/`, less the comments that have their lines to themselves."""
    return _COMMENT_LINES.sub("", _bytes(name).decode())


def _bytes(name: str) -> bytes:
    return files("plurisnake").joinpath("web").joinpath(name).read_bytes()
