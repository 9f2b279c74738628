"""The exceptions."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._pack import Pack


class Error(Exception):
    """The base of sokotool's own exceptions."""


class ReadError(Error):
    """A file or its config could not be read to its end, or holds no level."""


class WriteError(Error):
    """A pack was not written. A file that it would have replaced is as it was."""


class LevelError(Error, ValueError):
    """A board cannot be read, played or searched."""


class IllegalMoveError(Error, ValueError):
    """A step is blocked."""


class LimitError(Error):
    """A search reached a limit. This says nothing about whether the level can be won."""


class GenerateError(LimitError):
    """`generate` gave up. `pack` holds the levels that it had made."""

    pack: Pack
