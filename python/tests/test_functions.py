import os
import pickle
import re
import signal
import subprocess
import sys
import textwrap
import threading
from pathlib import Path

import pytest

import sokotool

ROOM = ["#######", "#     #", "#@ $ .#", "#     #", "#######"]
LOST = ["######", "#$  .#", "# @  #", "######"]


def test_findings_are_those_of_the_command(levels, report):
    findings = sokotool.check(levels / "faults.xsb")
    expected = report("check", levels / "faults.xsb")["findings"]
    assert len(findings) > 10
    assert [(found.rule, found.message, found.line, found.column) for found in findings] == [
        (found["rule"], found["message"], found["line"], found["column"]) for found in expected
    ]


def test_rules_are_chosen_as_on_the_command_line():
    text = "\n".join([*LOST, "", *LOST])
    (duplicate,) = sokotool.check_text(text, ignore="corner-deadlock")
    assert (duplicate.rule, duplicate.related[0].line) == ("duplicate-level", 1)
    assert [found.cells for found in sokotool.check_text(text, select=["corner-deadlock"])] == [((2, 2),)] * 2
    with pytest.raises(ValueError, match="did you mean `open-border`"):
        sokotool.check_text(text, select=["open-boarder"])


def test_a_broken_config_is_an_exception(tmp_path):
    (tmp_path / "a.xsb").write_text("\n".join(ROOM))
    (tmp_path / "sokotool.toml").write_text("max-widht = 3")
    with pytest.raises(sokotool.ReadError, match="max-width"):
        sokotool.check(tmp_path)
    assert sokotool.check(tmp_path, isolated=True) == []


def test_none_is_a_proof_and_a_limit_is_an_exception(hard_rows):
    solution = sokotool.solve(ROOM, optimal="moves")
    assert (solution.lurd, solution.moves, solution.pushes, solution.optimal) == ("rRR", 3, 2, "moves")
    assert sokotool.replay(ROOM, solution) and sokotool.Level(ROOM).with_solution(solution).solutions == ["rRR"]
    assert sokotool.solve(LOST) is None
    with pytest.raises(sokotool.LimitError, match="work limit"):
        sokotool.solve(hard_rows, work_limit=0)
    with pytest.raises(sokotool.LevelError, match="gap"):
        sokotool.solve(["#####", "#@$. ", "#####"])


def test_optimize_starts_only_from_solutions_that_win():
    assert sokotool.optimize(ROOM, "udrRuldrR").lurd == "rRR"
    with pytest.raises(ValueError, match="do not win"):
        sokotool.optimize(ROOM, "rR")


def test_ratings_are_those_of_the_command(levels, report):
    (expected,) = report("rate", levels / "starter.sok", "--level", "3")["levels"]
    rating = sokotool.rate(sokotool.load(levels / "starter.sok")[2])
    assert (rating.difficulty, rating.measures) == (expected["difficulty"], expected["measures"])
    assert (sokotool.rate(LOST).difficulty, sokotool.rate(LOST).verdict) == (None, "unsolvable")


@pytest.mark.parametrize(
    ("moves", "options", "verdict"),
    [
        ("r2R", {}, "solved"),
        ("rrr", {"strict": True}, "illegal"),
        ("So: <answer>Left, right, right, right</answer>", {"notation": "words", "extract": True}, "illegal"),
        (["left", "right", "right", "right"], {"notation": "words", "blocked": "skip"}, "solved"),
        ([4, 4, 4, 4], {"notation": "gym", "stop_at_win": True}, "solved"),
        ([0, 4, 4, 4], {"notation": "gym", "max_steps": 3}, "unsolved"),
        ("go right", {"notation": "words"}, "malformed"),
    ],
)
def test_an_answer_gets_a_verdict(moves, options, verdict):
    replay = sokotool.replay(ROOM, moves, **options)
    assert (replay.verdict, bool(replay)) == (verdict, verdict == "solved")


def test_generated_levels_are_those_of_the_command(program):
    arguments = ["generate", "--size", "8x7", "--boxes", "2", "--pushes", "5-9", "--count", "4", "--seed", "7"]
    expected = sokotool.loads(subprocess.run([program, *arguments], capture_output=True, check=True).stdout).levels
    options = {"size": [8, 7], "boxes": 2, "pushes": (5, 9), "seed": 7}
    assert sokotool.generate(4, **options).levels == expected
    assert sokotool.generate(4, shard=(2, 2), **options).levels == expected[1::2]
    assert sokotool.generate(1, against=expected, **options)[0] not in expected


@pytest.mark.parametrize("options", [{"count": -1}, {"seed": None}, {"size": (1, 2, 3)}, {"pushes": range(5, 7)}])
def test_a_bad_option_is_named(options):
    with pytest.raises(ValueError, match=f"`{next(iter(options))}`"):
        sokotool.generate(**options)


def test_a_request_that_cannot_be_met_keeps_what_was_made():
    with pytest.raises(sokotool.GenerateError, match="repeats") as raised:
        sokotool.generate(5, size=(5, 3), boxes=1, pushes=1, work_limit=100_000)
    assert len(pickle.loads(pickle.dumps(raised.value)).pack) == 1


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
@pytest.mark.parametrize(
    "call",
    [
        lambda rows: sokotool.State(rows).distance(time_limit=None),
        lambda rows: sokotool.optimize(rows, time_limit=None),
        lambda _: sokotool.generate(10**9),
    ],
)
def test_other_threads_run_and_ctrl_c_ends_an_endless_call(call, hard_rows):
    # A job in the background of a shell starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer is a Python thread, so it fires only if the call has released the interpreter.
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call(hard_rows)


def test_numpy_is_optional():
    script = """
        import sys
        sys.modules["numpy"] = None
        import sokotool
        state = sokotool.State([[0, 0, 0, 0, 0], [0, 5, 4, 2, 0], [0, 0, 0, 0, 0]], legend="gym")
        print(state.distance())
        state.to_numpy()
    """
    done = subprocess.run([sys.executable, "-c", textwrap.dedent(script)], capture_output=True, text=True, check=False)
    assert (done.stdout, done.stderr.splitlines()[-1]) == (
        "1\n",
        "ImportError: an array needs numpy: `pip install numpy`",
    )


def test_the_command_has_the_programs_exit_codes(program, levels):
    for arguments, code in [(["starter.sok"], 0), (["faults.xsb"], 1), (["missing.xsb"], 2), (["--no-such"], 2)]:
        assert subprocess.run([program, "check", *arguments], cwd=levels, capture_output=True).returncode == code
    version = subprocess.run([sys.executable, "-m", "sokotool", "--version"], capture_output=True, text=True).stdout
    assert version == f"sokotool {sokotool.__version__}\n"


def test_the_examples_of_the_manual_run(levels, tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
    examples = [code for code in re.findall(r"```python\n(.*?)```", manual, re.DOTALL) if "dask" not in code]
    (tmp_path / "pack.sok").write_bytes((levels / "starter.sok").read_bytes())
    monkeypatch.chdir(tmp_path)
    names = {}
    for code in examples:
        exec(code, names)
    assert len(sokotool.load("easy.sok")) == 5
