"""Finding faults."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import content
from ._results import Finding, RelatedPlace, from_record
from ._types import FilePath, Limits

if sys.version_info >= (3, 11):
    from typing import Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack


def check(
    path: FilePath,
    *more: FilePath,
    select: Iterable[str] | None = None,
    extend_select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    solve: bool = False,
    legend: str | None = None,
    field: str | None = None,
    encoding: str | None = None,
    isolated: bool = False,
    **limits: Unpack[Limits],
) -> list[Finding]:
    """Every fault in these files and folders, as `sokotool check` finds them."""
    paths = [path, *more]
    for each in paths:
        if not isinstance(each, str | os.PathLike):
            raise TypeError("`check` takes paths: unpack a list, and for a pack use `check_text(pack.dumps())`")
        # A missing file raises what Python users expect.
        os.stat(each)
    reading: _native.ReadOptions = {"legend": legend, "field": field, "encoding": encoding, "isolated": isolated}
    checking = _checking(select, extend_select, ignore, solve, limits)
    return _findings(_native.check_paths(paths, reading, checking))


def check_text(
    text: str | bytes,
    *,
    name: str = "text",
    select: Iterable[str] | None = None,
    extend_select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    solve: bool = False,
    legend: str | None = None,
    field: str | None = None,
    encoding: str | None = None,
    **limits: Unpack[Limits],
) -> list[Finding]:
    """Like `check`, for the content of a file called `name`. No config applies."""
    reading: _native.ReadOptions = {"legend": legend, "field": field, "encoding": encoding, "isolated": True}
    return _findings(
        _native.check_text(content(text), name, reading, _checking(select, extend_select, ignore, solve, limits))
    )


def _checking(
    select: Iterable[str] | None, extend_select: Iterable[str], ignore: Iterable[str], solve: bool, limits: Limits
) -> _native.CheckOptions:
    return {
        "select": None if select is None else _rules(select),
        "extend_select": _rules(extend_select),
        "ignore": _rules(ignore),
        "solve": solve,
        "limits": limits,
    }


def _rules(names: Iterable[str]) -> list[str]:
    """One string is a list with commas, as on the command line."""
    return [name.strip() for name in names.split(",")] if isinstance(names, str) else list(names)


def _findings(report: str) -> list[Finding]:
    return [_finding(record) for record in json.loads(report)["findings"]]


def _finding(record: dict[str, Any]) -> Finding:
    record["cells"] = tuple((cell["row"], cell["column"]) for cell in record["cells"])
    record["related"] = tuple(RelatedPlace(**place) for place in record["related"])
    return from_record(Finding, record)
