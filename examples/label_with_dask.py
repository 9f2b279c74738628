"""Labels each level of a data set with its fewest moves and best first moves, on a Dask cluster."""

import argparse
import json

import dask.bag
from distributed import Client

import sokotool

# Work, unlike time, gives the same labels on every machine.
LIMITS: sokotool.Limits = {"time_limit": None, "work_limit": 20_000_000, "memory_limit": 512}


def label(level: sokotool.Level) -> dict[str, object]:
    """`moves` is None for a lost level. A level without a label has an `error`."""
    try:
        state = sokotool.State(level)
        return {"id": level.id, "moves": state.distance("moves", **LIMITS), "best": state.best_moves(**LIMITS)}
    except (sokotool.LevelError, sokotool.LimitError) as error:
        return {"id": level.id, "error": str(error)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", help="level files, at paths that every worker can read")
    parser.add_argument("--output", default="labels/*.jsonl", help="`*` stands for the number of a partition")
    parser.add_argument("--scheduler", help="the address of a cluster; by default a local one is started")
    arguments = parser.parse_args()

    with Client(arguments.scheduler) if arguments.scheduler else Client(dashboard_address=None):
        files = dask.bag.from_sequence(arguments.files, partition_size=1)
        files.map(sokotool.load).flatten().map(label).map(json.dumps).to_textfiles(arguments.output, last_endline=True)


if __name__ == "__main__":
    main()
