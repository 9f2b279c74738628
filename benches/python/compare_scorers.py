"""Grades perturbed answers with gym-sokoban, reasoning-gym and `sokotool replay --batch`, and counts disagreements."""

import argparse
import json
import random
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
import reasoning_gym
from gym_sokoban.envs.sokoban_env import SokobanEnv
from reasoning_gym.utils import extract_answer

T = TypeVar("T")

LEVELS = 40
GYM_MAX_STEPS = 120
GYM_FLAGS = f"--legend gym --notation gym --blocked skip --stop-at-win --max-steps {GYM_MAX_STEPS}"
REASONING_GYM_FLAGS = "--legend reasoning-gym --extract --blocked skip"

# In the order of gym's actions 1 to 4.
LETTERS = "UDLR"
# gym's numbers for cells, by reasoning-gym's symbols and by those of XSB. gym itself has no 6.
GYM_CELLS = {"+": 0, "-": 1, "X": 2, "$": 3, "@": 4, "*": 5, "%": 6}
XSB_CELLS = "# .*$@+"


@dataclass
class Case:
    """A line for sokotool, and what the environment makes of it, under the names of sokotool's result."""

    line: dict[str, Any]
    won: bool
    fields: dict[str, Any]


def perturbed(solution: Sequence[T], actions: Sequence[T], rng: random.Random) -> list[T]:
    """The solution after up to three insertions, deletions, replacements, cuts or added tails."""
    steps = list(solution)
    for _ in range(rng.randrange(4)):
        at = rng.randrange(len(steps) + 1)
        match rng.choice(["insert", "insert", "repeat", "delete", "replace", "cut", "extend"]):
            case "insert":
                steps.insert(at, rng.choice(actions))
            case "repeat":
                steps[at:at] = steps[at : at + 1]
            case "delete":
                del steps[at : at + 1]
            case "replace":
                steps[at : at + 1] = [rng.choice(actions)]
            case "cut":
                del steps[at:]
            case _:
                steps += rng.choices(actions, k=rng.randint(1, 6))
    return steps


def reasoning_gym_case(dataset: Any, entry: dict[str, Any], rng: random.Random) -> Case:  # noqa: ANN401
    moves = rng.choice(["", "", " ", ", "]).join(perturbed(entry["answer"], LETTERS, rng))
    draft = rng.choice(["", "First try: <answer>UL</answer>. No.\n"])
    reply = f"{draft}Let me push each box.\n<answer>{moves}</answer>"
    won = dataset.score_answer(extract_answer(reply), entry) == 1.0
    return Case({"rows": entry["metadata"]["gamestr"], "moves": reply}, won, {})


def gym_with(grid: list[list[int]]) -> Any:  # noqa: ANN401
    """An environment in the given state. Its own generator takes seconds a room."""
    cells = np.array(grid)
    env = SokobanEnv(dim_room=cells.shape, num_boxes=int(np.isin(cells, [3, 4]).sum()), reset=False)
    if env.max_steps != GYM_MAX_STEPS:
        sys.exit(f"gym-sokoban now ends after {env.max_steps} steps")
    env.room_fixed = np.where(np.isin(cells, [2, 3, 6]), 2, np.minimum(cells, 1))
    env.room_state = np.where(cells == 6, 5, cells)
    env.player_position = np.argwhere(env.room_state == 5)[0]
    env.num_env_steps = 0
    # Drawing takes most of a step, and no verdict depends on it.
    env.render = lambda mode: None
    return env


def gym_case(entry: dict[str, Any], rng: random.Random) -> Case:
    grid = [[GYM_CELLS[cell] for cell in row.split()] for row in entry["metadata"]["gamestr"].strip().splitlines()]
    actions = perturbed([LETTERS.index(letter) + 1 for letter in entry["answer"]], range(9), rng)
    if rng.random() < 0.1:
        # Waits that put the last step just before, on or just after the limit.
        actions = [0] * (GYM_MAX_STEPS - len(actions) + rng.randint(-2, 2)) + actions
    env = gym_with(grid)
    won = False
    blocked = 0
    for action in actions:
        _, _, done, info = env.step(action)
        blocked += action != 0 and not info["action.moved_player"]
        if done:
            won = info["all_boxes_on_target"]
            break
    cells = np.where((env.room_state == 5) & (env.room_fixed == 2), 6, env.room_state)
    fields = {
        "blocked_steps": blocked,
        "solved_at": env.num_env_steps if won else None,
        "rows": ["".join(XSB_CELLS[cell] for cell in row) for row in cells],
    }
    return Case({"rows": grid, "moves": actions}, won, fields)


def agrees(case: Case, result: dict[str, Any]) -> bool:
    verdict = "solved" if case.won else "unsolved"
    return result["verdict"] == verdict and all(result[name] == value for name, value in case.fields.items())


def grade(program: str, flags: str, cases: list[Case]) -> list[dict[str, Any]]:
    lines = "".join(json.dumps(case.line) + "\n" for case in cases)
    command = [program, "replay", "--batch", "-", "--isolated", "--rows", *flags.split()]
    ran = subprocess.run(command, input=lines, stdout=subprocess.PIPE, text=True, check=False)
    if ran.returncode not in (0, 1):
        sys.exit(f"sokotool ended with {ran.returncode}")
    return [json.loads(line) for line in ran.stdout.splitlines()]


def compare(program: str, name: str, flags: str, reading_flags: str, cases: list[Case]) -> int:
    """Prints a row of the table, and returns the number of disagreements."""
    graded = zip(cases, grade(program, flags, cases), strict=True)
    wrong = [(case, result) for case, result in graded if not agrees(case, result)]
    for case, result in wrong[:3]:
        print(f"{name} differs:\n  {case}\n  {result}", file=sys.stderr)
    by_default = zip(cases, grade(program, reading_flags, cases), strict=True)
    other_winners = sum(case.won != (result["verdict"] == "solved") for case, result in by_default)
    print(f"| {name} | {len(cases):,} | {sum(case.won for case in cases):,} | {len(wrong):,} | {other_winners:,} |")
    return len(wrong)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the sokotool binary")
    parser.add_argument("--answers", type=int, default=2000, help="for each scorer")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    rng = random.Random(arguments.seed)
    dataset = reasoning_gym.create_dataset("sokoban", size=LEVELS, seed=arguments.seed)
    entries = rng.choices(list(dataset), k=arguments.answers)
    gym_cases = [gym_case(entry, rng) for entry in entries]
    reasoning_gym_cases = [reasoning_gym_case(dataset, entry, rng) for entry in entries]

    print("| Scorer | Answers | Its wins | Disagreements | Disagreements on winning under the default rules |")
    print("|---|---|---|---|---|")
    wrong = compare(arguments.program, "gym-sokoban", GYM_FLAGS, "--legend gym --notation gym", gym_cases)
    wrong += compare(
        arguments.program, "reasoning-gym", REASONING_GYM_FLAGS, "--legend reasoning-gym --extract", reasoning_gym_cases
    )
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()
