"""Checks of arguments, whose errors name what the caller wrote."""

import operator
from collections.abc import Callable, Iterable
from typing import SupportsIndex, TypeVar

T = TypeVar("T")


def whole(name: str, value: object) -> int:
    if not isinstance(value, SupportsIndex) or not 0 <= operator.index(value) < 2**64:
        raise ValueError(f"`{name}` needs a whole number from 0 up, and not {value!r}")
    return operator.index(value)


def pair(name: str, value: object) -> tuple[object, object]:
    """Both items of any kind of list, or a single value twice."""
    items = list(value) if isinstance(value, Iterable) else [value, value]
    if len(items) != 2 or isinstance(value, range):
        raise ValueError(f"`{name}` is a number or a pair, and not {value!r}")
    return items[0], items[1]


def whole_pair(name: str, value: object) -> tuple[int, int]:
    first, second = pair(name, value)
    return whole(name, first), whole(name, second)


def open_range(name: str, value: object, number: Callable[[str, object], T]) -> tuple[T, T | None]:
    least, most = pair(name, value)
    return number(name, least), None if most is None else number(name, most)


def real(name: str, value: object) -> float:
    if not isinstance(value, int | float):
        raise ValueError(f"`{name}` needs a number, and not {value!r}")
    return float(value)


def content(text: str | bytes) -> str | bytes:
    if not isinstance(text, str | bytes):
        raise TypeError(f"the content of a file is a str or bytes, and no {type(text).__name__}")
    return text
