"""Says at once if Python or Rust is too old for this project. It runs on any Python 3."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def version_in(text: str, after: str = "") -> "tuple[int, ...]":
    found = re.search(after + r"\D*(\d+)\.(\d+)", text)
    return tuple(map(int, found.groups())) if found else ()


def require(tool: str, found: "tuple[int, ...]", file: str, key: str, remedy: str) -> None:
    needed = version_in((ROOT / file).read_text(encoding="utf-8"), key)
    if found < needed:
        needs, has = (".".join(map(str, version)) for version in (needed, found))
        sys.exit(f"plurisnake needs {tool} {needs} or later, and found {has or 'none'}: {remedy}")


def main() -> None:
    remedy = "name a newer one, as in `make demo PYTHON=python3.12`"
    require("Python", sys.version_info[:2], "pyproject.toml", "requires-python", remedy)
    rust = subprocess.getoutput("rustc --version") if shutil.which("rustc") else ""
    remedy = "see https://rustup.rs, or run `rustup update`"
    require("Rust", version_in(rust, "^rustc"), "Cargo.toml", "rust-version", remedy)


if __name__ == "__main__":
    main()
