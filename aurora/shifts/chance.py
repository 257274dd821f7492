"""Choices that depend on a seed alone, so they are the same on every platform and Python."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")


def digest(*parts: object) -> str:
    return sha256("\x1f".join(map(str, parts)).encode("utf-8", "replace")).hexdigest()


class Chance:
    """A stream of choices. Streams whose seeds differ in any part are independent."""

    def __init__(self, *seed: object) -> None:
        self._seed = digest(*seed)
        self._drawn = 0

    def below(self, limit: int) -> int:
        self._drawn += 1
        return int(digest(self._seed, self._drawn)[:12], 16) % limit

    def one_in(self, times: int) -> bool:
        return self.below(times) == 0

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def other(self, options: Iterable[T], than: T) -> T:
        return self.pick([option for option in options if option != than])

    def shuffled(self, options: Iterable[T]) -> list[T]:
        left = list(options)
        return [left.pop(self.below(len(left))) for _ in range(len(left))]
