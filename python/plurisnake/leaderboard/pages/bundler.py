"""Joins a page's modules into one script, and a style sheet with those that it imports.

Loaded one by one, the play page's modules cost a round trip for every six. This reads only the
forms of `import` and `export` that `web/` uses, which has no import cycles, and refuses the others.
"""

import json
import os
import re
from pathlib import Path

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[^"]+)";', re.MULTILINE)
_DYNAMIC_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_DECLARATION = re.compile(
    r"^export (?=(?:async function|function|class|const) (\w+))", re.MULTILINE
)
_EXPORT_LIST = re.compile(r"^export \{([\w\s,]+?),?\s*\};", re.MULTILINE)
_UNSUPPORTED = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
# Comments on lines of their own, and indents, are a fifth of the compressed script.
_PADDING = re.compile(r"^ *(?://[^\n]*|/\*\*(?:(?!\*/).)*\*/)\n|^ +", re.MULTILINE | re.DOTALL)
_SHEET_IMPORT = re.compile(r'@import "([^"]+)";')


def script(entry: Path) -> str:
    """A module to serve from the entry's folder. Each file gets a function's scope.

    A string of several lines loses its indents too.
    """
    variables: dict[Path, str] = {}
    parts: list[str] = []

    def add(path: Path) -> str:
        """Gives the variable that holds the module's exports."""

        def imported(specifier: str) -> str:
            return add(Path(os.path.normpath(path.parent / specifier)))

        if path not in variables:
            variables[path] = f"module${len(variables)}"
            source = path.read_text("utf-8")
            exports = [*_DECLARATION.findall(source), *_EXPORT_LIST.findall(source)]
            source = _EXPORT_LIST.sub("", _DECLARATION.sub("", source))
            source = _IMPORT.sub(
                lambda it: f"const {it[1].replace(' as ', ': ')} = {imported(it[2])};", source
            )
            source = _DYNAMIC_IMPORT.sub(lambda it: f"Promise.resolve({imported(it[1])})", source)
            if found := _UNSUPPORTED.search(source):
                raise ValueError(f"{path.name} cannot be bundled: {found[0]}")
            url = json.dumps(Path(os.path.relpath(path, entry.parent)).as_posix())
            source = source.replace("import.meta.url", f"new URL({url}, import.meta.url).href")
            body = f"{source}return {{ {', '.join(exports)} }};"
            parts.append(f"const {variables[path]} = (() => {{\n{body}\n}})();\n")
        return variables[path]

    add(entry)
    return _PADDING.sub("", "".join(parts))


def style_sheet(path: Path) -> str:
    return _SHEET_IMPORT.sub(lambda it: style_sheet(path.parent / it[1]), path.read_text("utf-8"))
