"""Fills each target's corpus with the project's own replays, and writes a dictionary."""

import hashlib
import json
from pathlib import Path

from tests.support.model.judge import COMMON_KEYS
from tests.support.paths import ROOT, vectors

CORPUS = Path(__file__).parent / "corpus"
LONGEST_SEED = 1500


def seeds():
    games = list(vectors("games"))
    packed = [bytes.fromhex(line["msgpack"]) for line in [*games, *vectors("verdicts")]]
    typed = [path.read_bytes() for path in (ROOT / "replays").rglob("*.txt")]
    typed += [path.read_bytes() for path in (ROOT / "tests/replay/brought").iterdir()]
    lines = [json.dumps(line["replay"] | {"meta": {"a": [1.5, "é"]}}) for line in games]
    typed += [line.encode(encoding) for line in lines for encoding in ("utf-8", "utf-16")]
    files = [packed[0] + packed[1], f"[{lines[0]}, {lines[1]}]".encode()]
    files.append(f"{lines[0]}\n{lines[1]}\n".encode())
    boards = [line[game] for line in vectors("deals") for game in ("wipeout", "snake")]
    return {
        "msgpack": packed,
        "against_python": packed,
        "text_form": typed,
        "stream": packed[:20] + typed + files,
        "board_text": [text.encode() for text in boards + [it["final_board"] for it in games]],
        "move_text": [b"d1+e1 e1-f1-f2", *(line["move_text"].encode() for line in games)],
    }


if __name__ == "__main__":
    for target, inputs in seeds().items():
        (CORPUS / target).mkdir(parents=True, exist_ok=True)
        for data in inputs:
            if len(data) <= LONGEST_SEED:
                (CORPUS / target / hashlib.sha1(data).hexdigest()).write_bytes(data)
    words = [*sorted(COMMON_KEYS), "move_limit", "crossing", "null", "true", "\\\\ud83d", "1e999"]
    words += ["".join(f"\\x{byte:02x}" for byte in sign.encode()) for sign in "\u2013\uff1a\uff41“"]
    (CORPUS / "words.dict").write_text("".join(f'"{word}"\n' for word in words))
