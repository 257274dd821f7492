"""Find stretches of an answer that repeat a lesson, which is known only by fingerprints."""

import zlib
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from autograder.scoring.text.matching import Pattern, indexed
from autograder.scoring.text.passage import Passage, read

SHINGLE = 5  # words to a fingerprint
SHORTEST_COPY = 7  # words in a row, not counting quotable ones


def fingerprints(text: str) -> set[int]:
    """Checksums of every run of five words. The text cannot be read back from them."""
    return set(_checksums(read(text).words))


def quoted(passage: Passage, quotable: Pattern | None) -> set[int]:
    """The words that are part of the course's fixed wording."""
    return set() if quotable is None else indexed(passage).covered(quotable)


def copies(passage: Passage, lessons: Collection[int], free: Collection[int]) -> list[range]:
    """Runs of words found in a lesson. The `free` words do not make a run long enough."""
    runs = []
    start = 0
    for known, group in groupby(checksum in lessons for checksum in _checksums(passage.words)):
        length = len(list(group))
        run = range(start, start + length + SHINGLE - 1)
        if known and sum(i not in free for i in run) >= SHORTEST_COPY:
            runs.append(run)
        start += length
    return runs


def _checksums(words: Sequence[str]) -> Iterator[int]:
    for i in range(len(words) - SHINGLE + 1):
        yield zlib.crc32(" ".join(words[i : i + SHINGLE]).encode())
