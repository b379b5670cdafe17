"""The pages' bundled scripts, checked by TypeScript's parser."""

import json
import shutil
from pathlib import Path

import pytest

from plurisnake.leaderboard.pages.bundler import bundle
from plurisnake.leaderboard.pages.static_files import FOLDER
from plurisnake.render.bundle import source
from tests.hosts.tools import run

ENTRIES = ["account", "practice", "ranked", "replay", "server-pages"]
# Each script's tokens, less those of `import` and `export`. A string is one token.
TOKENS = """
const ts = require(process.argv[1]);
const { ImportDeclaration, ImportKeyword, ExportDeclaration, ExportKeyword } = ts.SyntaxKind;
const isLeftOut = (node) =>
  [ImportDeclaration, ExportDeclaration, ExportKeyword].includes(node.kind) ||
  node.expression?.kind === ImportKeyword ||
  ts.isJSDoc(node);
function tokens(code) {
  const file = ts.createSourceFile("a.js", code, ts.ScriptTarget.Latest);
  if (file.parseDiagnostics.length) throw new Error(file.parseDiagnostics[0].messageText);
  function of(node) {
    if (isLeftOut(node)) return [];
    return ts.isToken(node) ? [node.getText(file)] : node.getChildren(file).flatMap(of);
  }
  return of(file).filter(Boolean);
}
console.log(JSON.stringify(JSON.parse(fs.readFileSync(0)).map(tokens)));
"""
TRAPS = [
    "const text = `\nexport const a = 1;\n`;",
    "const text = 'import.meta.url';",
    "const pattern = /import.meta.url/;",
]


def tokens(scripts):
    if not (compiler := shutil.which("tsc")):
        pytest.skip("TypeScript is not installed")
    library = Path(compiler).resolve().parents[1] / "lib" / "typescript.js"
    scripts = list(dict.fromkeys(scripts))
    found = json.loads(run("node", "--eval", TOKENS, library, input=json.dumps(scripts)))
    return dict(zip(scripts, found, strict=True))


def part_of(script, name):
    """The function that holds one module of a bundle."""
    return script.partition(f'modules$["{name}"] = ')[2].partition("\nmodules$[")[0]


def is_within(some, others):
    rest = iter(others)
    return all(token in rest for token in some)


def test_no_token_of_any_script_is_lost_or_changed():
    names = [path.relative_to(FOLDER).as_posix() for path in FOLDER.rglob("*.js")]
    written = {name: (FOLDER / name).read_text("utf-8") for name in names}
    bundles = [bundle(f"site/{entry}.js", source) for entry in ENTRIES]
    pairs = {(written[name], part_of(each, name)) for name in names for each in bundles}
    bundled = [(before, after) for before, after in pairs if after]
    trapped = [(trap, bundle("a.js", {"a.js": trap}.get)) for trap in TRAPS]
    scripts = (script for pair in bundled + trapped for script in pair)
    of = tokens([*written.values(), *map(source, names), *scripts])

    assert [name for name in names if of[source(name)] != of[written[name]]] == []
    assert len(bundled) > 50
    assert [after for before, after in bundled if not is_within(of[before], of[after])] == []
    assert not any(is_within(of[before], of[after]) for before, after in trapped)


def test_a_bundle_runs_as_its_modules_do(tmp_path):
    modules = {
        "page/main.js": """import {
  b as renamed,
  Shared,
} from "../lib/b.js";
const a = "main's own";
import("../a.js").then((it) => console.log(a, it.a, it.Shared === Shared, renamed()));""",
        "lib/b.js": """import { Shared } from "../a.js";
export { Shared };
export function b() { return import.meta.url; } // the end""",
        "a.js": "export const a = /['`]\\/\\//.source;\nexport class Shared {}",
        "package.json": '{"type": "module"}',
    }
    modules["page/main.bundle.js"] = bundle("page/main.js", modules.get)
    for name, code in modules.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(code)
    printed = run("node", tmp_path / "page/main.bundle.js")
    assert printed == run("node", tmp_path / "page/main.js") != ""


@pytest.mark.parametrize(
    "line",
    [
        'import a from "./a.js";',
        'import * as a from "./a.js";',
        'import { b } from "./a.js";',
        'export { a } from "./a.js";',
        "export { a as b };",
        "export default 1;",
        "export let a;",
        "export const { a } = b;",
    ],
)
def test_any_other_import_or_export_is_refused(line):
    with pytest.raises(ValueError, match="cannot be bundled"):
        bundle("main.js", {"main.js": line, "a.js": "export const a = 1, b = 2;"}.get)
