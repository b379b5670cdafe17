"""How long the GIFs of the longest games take to make, and how large they are.

python -m benches.pictures.measure --width 480
"""

import argparse
import time
from io import BytesIO

from PIL import Image

from plurisnake.render.export import picture
from tests.render.stories import longest_slides, story_of, thousand_swipes

GAMES = {"1000 swipes": thousand_swipes, "30 slides of 4096 steps": longest_slides}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--width", type=int, default=480)
    width = parser.parse_args().width
    print("| Replay | Pictures | Size | CPU time |\n|---|---|---|---|")
    for name, make in GAMES.items():
        replay = make()
        started = time.process_time()
        story = story_of(replay)
        data = picture(story, "gif", story.last, width)
        seconds = time.process_time() - started
        pictures = Image.open(BytesIO(data)).n_frames
        print(f"| {name} | {pictures} | {len(data) / 1e6:.1f} MB | {seconds:.1f} s |")


if __name__ == "__main__":
    main()
