"""Joins a page's modules into one script. Loaded one by one, every six cost a round trip.

This is for `web/` alone, and does not parse JavaScript. It rewrites the forms of `import` and
`export` that are used there, and refuses the others. A test has TypeScript's parser check that
every other token, such as a string or a regular expression, comes through unchanged.
"""

import re
from collections.abc import Callable

from plurisnake.render.bundle import resolve

_IMPORT = re.compile(r'^import \{([^}]*)\} from "(\.[^"]+)";', re.MULTILINE)
_DYNAMIC_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_EXPORT = re.compile(
    r"^export (?:(?=(?:async function|function|class|const) (\w+))|\{((?:\s*\w+,)*\s*\w*)\s*\};)",
    re.MULTILINE,
)
_UNSUPPORTED = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def bundle(entry: str, read: Callable[[str], str]) -> str:
    """A module to serve from the entry's folder. Each file gets a function's scope."""
    exports: dict[str, list[str]] = {}
    parts = ["const modules$ = {};\n"]

    def add(name: str) -> None:
        def imported(specifier: str, names: str = "") -> str:
            other = resolve(name, specifier)
            if other not in exports:
                add(other)
            if missing := set(_names(names)) - set(exports[other]):
                raise ValueError(f"{name} cannot be bundled: {other} has no export {min(missing)}")
            return f'modules$["{other}"]'

        code = read(name)
        exports[name] = _names(",".join(map("".join, _EXPORT.findall(code))))
        code = _EXPORT.sub("", code)
        code = _IMPORT.sub(
            lambda it: f"const {{{it[1].replace(' as ', ': ')}}} = {imported(it[2], it[1])};", code
        )
        code = _DYNAMIC_IMPORT.sub(lambda it: f"Promise.resolve({imported(it[1])})", code)
        if found := _UNSUPPORTED.search(code):
            raise ValueError(f"{name} cannot be bundled: {found[0]}")
        url = "../" * entry.count("/") + name
        code = code.replace("import.meta.url", f'new URL("{url}", import.meta.url).href')
        returned = ", ".join(exports[name])
        parts.append(f'modules$["{name}"] = (() => {{\n{code}\nreturn {{ {returned} }};\n}})();\n')

    add(entry)
    return "".join(parts)


def _names(listed: str) -> list[str]:
    """`a, b as c` gives `a` and `b`."""
    return [each.split()[0] for each in listed.split(",") if each.strip()]
