"""Writes web/ui-styles.js from the style sheets. Run it after changing one of them.

Bundlers differ on how a package ships CSS, but all of them can bundle a string.
"""

import json
import re
from pathlib import Path

from plurisnake.render.bundle import style_sheet

WEB = Path(__file__).parents[1] / "python" / "plurisnake" / "web"
TARGET = WEB / "ui-styles.js"


def module() -> str:
    components = re.findall(r'@import "(.+)";', (WEB / "components.css").read_text("utf-8"))
    # That sheet pins the board to the window, over whatever else the page has there.
    components.remove("landscape.css")
    css = style_sheet(("theme.css", *components, "ui.css"))
    css = re.sub(r"(?m):root\b|^body(?= \{)", ":host", css)
    css = " ".join(f":host {{ all: initial; display: block; }} {css}".split())
    header = "// Generated from the style sheets by tools/web_styles.py. Do not edit."
    return f"{header}\n\nexport const STYLES = {json.dumps(css)};\n"


if __name__ == "__main__":
    TARGET.write_text(module(), encoding="utf-8", newline="\n")
