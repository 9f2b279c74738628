import json
import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture
def levels():
    return Path(__file__).parents[2] / "levels"


@pytest.fixture
def program():
    """The command that was installed with the module."""
    return Path(sysconfig.get_path("scripts"), "sokotool")


@pytest.fixture
def report(program):
    def run(*arguments):
        done = subprocess.run([program, *arguments, "--output-format", "json"], capture_output=True, check=False)
        return json.loads(done.stdout)

    return run


@pytest.fixture
def hard_rows():
    """A hall with so many boxes that no search proves its fewest moves."""
    boxes = ["#" + " $" * 8 + "  #", "#" + " " * 18 + "#"] * 3
    return ["#" * 20, "#@" + " " * 17 + "#", *boxes, *["#" + "." * 12 + " " * 6 + "#"] * 2, "#" * 20]
