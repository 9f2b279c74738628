"""Times gym-sokoban's `generate_room` beside `sokotool generate`, each on one core, and prints a Markdown table."""

import argparse
import random
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from gym_sokoban.envs.room_utils import generate_room
from gym_sokoban.envs.sokoban_env import SokobanEnv

COUNT = 1000
GENERATE = f"generate --size 10x10 --boxes 4 --pushes 20-30 --count {COUNT} --seed 1 --jobs 1"


@dataclass
class Timing:
    levels: int
    seconds: float

    @property
    def rate(self) -> float:
        return self.levels / self.seconds

    def row(self, name: str, baseline: "Timing") -> str:
        return (
            f"| {name} | {self.levels:,} | {self.seconds:.2f} | {self.rate:,.2f} | {self.rate / baseline.rate:,.0f} |"
        )


def time_gym(seconds: float) -> Timing:
    """Makes rooms as a default environment does, which is 10 by 10 with 4 boxes, until `seconds` have passed."""
    env = SokobanEnv(reset=False)
    random.seed(1)
    np.random.seed(1)
    rooms = 0
    start = time.perf_counter()
    while rooms == 0 or time.perf_counter() - start < seconds:
        # The environment also tries again after these.
        with suppress(RuntimeError, RuntimeWarning):
            generate_room(dim=env.dim_room, num_steps=env.num_gen_steps, num_boxes=env.num_boxes)
            rooms += 1
    return Timing(rooms, time.perf_counter() - start)


def time_sokotool(program: str) -> Timing:
    """Exit code 0 means that every level was made."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        subprocess.run([program, *GENERATE.split(), "--quiet", "-o", Path(folder, "levels.xsb")], check=True)
        return Timing(COUNT, time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="a release build of sokotool")
    # One room can take half a minute, so a short run says little.
    parser.add_argument("--gym-seconds", type=float, default=300, help="how long gym-sokoban makes rooms")
    arguments = parser.parse_args()

    ours = time_sokotool(arguments.program)
    gym = time_gym(arguments.gym_seconds)
    print("| Generator | Levels | Seconds | Levels a second | Times as fast |")
    print("|---|---|---|---|---|")
    print(gym.row("gym-sokoban's `generate_room`, 10 by 10 with 4 boxes", gym))
    print(ours.row(f"`sokotool {GENERATE}`", gym))


if __name__ == "__main__":
    main()
