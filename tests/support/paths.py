"""Where the project's own replays lie."""

import json
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
REPLAYS = ROOT / "replays"
SAMPLES = REPLAYS / "samples"
REJECTED = REPLAYS / "rejected"
RULINGS = REPLAYS / "rulings"


def vectors(name):
    """The lines of the conformance file of this name, such as `deals`."""
    text = (REPLAYS / "conformance" / f"{name}.jsonl").read_text(encoding="utf-8")
    return [json.loads(line) for line in text.splitlines()]
