"""Times `State.step` beside gym-sokoban's step, and `State.distance` beside `solve --optimal`, on one core."""

import argparse
import random
import subprocess
import time
from collections.abc import Callable

import numpy as np
from gym_sokoban.envs.sokoban_env import SokobanEnv

import sokotool

STEPS = 50_000
ROUNDS = 5
# gym-sokoban's actions 1 to 4.
LETTERS = "udlr"


def best_times(ours: Callable[[], object], theirs: Callable[[], object]) -> tuple[float, float]:
    """The two take turns, so that both meet the same noise."""
    rounds = [(seconds_of(ours), seconds_of(theirs)) for _ in range(ROUNDS)]
    return min(first for first, _ in rounds), min(second for _, second in rounds)


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def environment_of(level: sokotool.Level) -> SokobanEnv:
    """Its observation is the array that it holds anyway, so that no image is rendered."""
    state = sokotool.State(level)
    room = state.to_numpy("gym")
    env = SokobanEnv(dim_room=room.shape, num_boxes=len(state.boxes), reset=False)
    env.room_fixed = np.select([room == 0, np.isin(room, [2, 3, 6])], [0, 2], 1)
    env.room_state = np.where(room == 6, 5, room)
    env.player_position = np.array(state.player)
    env.num_env_steps = env.reward_last = env.boxes_on_target = 0
    env.render = lambda mode: env.room_state
    return env


def time_steps(level: sokotool.Level) -> tuple[float, float]:
    """Both take the same random actions, blocked ones too, and must end in the same position."""
    rng = random.Random(1)
    actions = [rng.randrange(1, 5) for _ in range(STEPS)]
    letters = [LETTERS[action - 1] for action in actions]
    state = sokotool.State(level)
    env = environment_of(level)
    times = best_times(
        lambda: [state.step(letter, blocked="skip") for letter in letters],
        lambda: [env.step(action) and None for action in actions],
    )
    if state != sokotool.State(env.room_state, legend="gym", room_fixed=env.room_fixed):
        raise SystemExit("the two end in different positions")
    return times


def time_distances(program: str, path: str, metric: str) -> tuple[float, float]:
    rows = [level.rows for level in sokotool.load(path)]
    command = [program, "solve", path, "--optimal", metric, "--jobs", "1", "--output-format", "json-lines"]
    return best_times(
        lambda: [sokotool.State(board).distance("moves" if metric == "moves" else "pushes") for board in rows],
        lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="a release build of sokotool")
    parser.add_argument("packs", nargs="+", help="small levels without stored solutions")
    arguments = parser.parse_args()

    print("| Work | Python module | Compared with | Ratio |")
    print("|---|---|---|---|")
    ours, gym = (1e6 * seconds / STEPS for seconds in time_steps(sokotool.load(arguments.packs[0])[0]))
    print(f"| `step`, beside gym-sokoban's | {ours:.2f} µs | {gym:.1f} µs | {gym / ours:.0f} times as fast |")
    for path in arguments.packs:
        count = len(sokotool.load(path))
        for metric in ["moves", "pushes"]:
            ours, bulk = (1e3 * seconds / count for seconds in time_distances(arguments.program, path, metric))
            work = f'`distance("{metric}")` on {path}'
            print(f"| {work} | {ours:.3f} ms | {bulk:.3f} ms | {ours / bulk:.2f} times as long |")


if __name__ == "__main__":
    main()
