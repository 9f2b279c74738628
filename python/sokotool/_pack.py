"""Packs, and reading them."""

from __future__ import annotations

import copy
import os
import warnings
from collections.abc import Iterable, Iterator
from typing import overload

from . import _native
from ._arguments import content
from ._native import Level
from ._types import FilePath, Format

# A notebook would stall on the picture of a whole data set.
MAX_DRAWN_LEVELS = 48


class Pack:
    """Levels under a title, an author and notes. `levels` is a plain list, to be changed at will."""

    def __init__(self, levels: Iterable[Level] = (), *, title: str | None = None, author: str | None = None) -> None:
        self.levels = list(levels)
        self._header = _native.Header()
        self.title = title
        self.author = author

    @property
    def title(self) -> str | None:
        return self._header.title

    @title.setter
    def title(self, title: str | None) -> None:
        self._header.title = title

    @property
    def author(self) -> str | None:
        """Who counts for each level that names no author."""
        return self._header.author

    @author.setter
    def author(self, author: str | None) -> None:
        self._header.author = author

    @property
    def notes(self) -> str:
        return self._header.notes

    @property
    def properties(self) -> dict[str, str]:
        """The other keys of the pack, such as its licence."""
        return self._header.properties

    def save(
        self, path: FilePath, format: Format | None = None, *, legend: str | None = None, allow_loss: bool = False
    ) -> None:
        """Writes the pack atomically, in the format that the path's extension names.

        Raises `WriteError` if the format would lose something, or if `path` is the file that was loaded and has changed
        since, was not wholly understood, or is another program's.
        """
        self._header.save(self.levels, path, {"format": format, "legend": legend, "allow_loss": allow_loss})

    def dumps(self, format: Format = "sok", *, legend: str | None = None, allow_loss: bool = False) -> str:
        """The text that `save` would write."""
        return self._header.dumps(self.levels, {"format": format, "legend": legend, "allow_loss": allow_loss})

    def __copy__(self) -> Pack:
        return self[:]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pack):
            return NotImplemented
        names = ["title", "author", "notes", "properties", "levels"]
        return all(getattr(self, name) == getattr(other, name) for name in names)

    def __len__(self) -> int:
        return len(self.levels)

    def __iter__(self) -> Iterator[Level]:
        return iter(self.levels)

    @overload
    def __getitem__(self, index: int) -> Level: ...
    @overload
    def __getitem__(self, index: slice) -> Pack: ...
    def __getitem__(self, index: int | slice) -> Level | Pack:
        if isinstance(index, slice):
            return with_header(copy.copy(self._header), self.levels[index])
        return self.levels[index]

    def __repr__(self) -> str:
        title = "" if self.title is None else f" {self.title!r}"
        return f"<Pack{title}: {len(self):,} {'level' if len(self) == 1 else 'levels'}>"

    def _repr_svg_(self) -> str:
        shown = f" (the first {MAX_DRAWN_LEVELS} of {len(self):,})" if len(self) > MAX_DRAWN_LEVELS else ""
        return _native.contact_sheet(f"{self.title or ''}{shown}".strip(), self.levels[:MAX_DRAWN_LEVELS])


def with_header(header: _native.Header, levels: Iterable[Level]) -> Pack:
    pack = Pack(levels)
    pack._header = header
    return pack


def _as_pack(header: _native.Header, levels: list[Level], notes: list[str]) -> Pack:
    for note in notes:
        warnings.warn(note, stacklevel=3)
    return with_header(header, levels)


def load(
    path: FilePath,
    *,
    legend: str | None = None,
    field: str | None = None,
    encoding: str | None = None,
    isolated: bool = False,
) -> Pack:
    """Reads a level file in any format, with its side files. The nearest `sokotool.toml` applies, unless `isolated`.

    Levels with faults are kept. Raises `ReadError` if the file cannot be read to its end or holds no level.
    """
    # A missing file raises what Python users expect.
    os.stat(path)
    return _as_pack(*_native.load(path, {"legend": legend, "field": field, "encoding": encoding, "isolated": isolated}))


def loads(
    text: str | bytes,
    *,
    name: str = "text",
    legend: str | None = None,
    field: str | None = None,
    encoding: str | None = None,
) -> Pack:
    """Like `load`, for the content of a file called `name`. No config applies."""
    reading: _native.ReadOptions = {"legend": legend, "field": field, "encoding": encoding, "isolated": True}
    return _as_pack(*_native.loads(content(text), name, reading))
