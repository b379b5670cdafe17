"""How long GIFs take to make, how large they are, and how much memory they need.

python -m benches.pictures.measure --width 960
"""

import argparse
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO

from PIL import Image

import plurisnake as ps
from plurisnake.render.export import picture
from tests.render.stories import longest_slides, story_of, thousand_swipes
from tests.support.paths import SAMPLES

GAMES = {
    "a solved Tile Wipeout": lambda: ps.load(SAMPLES / "wipeout-solved.msgpack"),
    "1000 swipes": thousand_swipes,
    "30 slides of 4096 steps": longest_slides,
}


def measure(name, width):
    replay = GAMES[name]()
    started = time.process_time()
    story = story_of(replay)
    data = picture(story, "gif", story.last, width)
    seconds = time.process_time() - started
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    pictures = Image.open(BytesIO(data)).n_frames
    sizes = f"{len(data) / 1e6:.1f} MB | {seconds:.1f} s | {peak / 1e6:.0f} MB"
    return f"| {name} | {pictures} | {sizes} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--width", type=int, default=480)
    width = parser.parse_args().width
    print("| Replay | Pictures | Size | CPU time | Peak memory |\n|---|---|---|---|---|")
    # A process for each, since a peak never falls.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for name in GAMES:
            print(pool.submit(measure, name, width).result())


if __name__ == "__main__":
    main()
