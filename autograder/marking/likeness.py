"""Which texts of a class are near enough to be copies.

Texts are compared by their pairs of neighbouring words. A changed word spoils two pairs, so a copy
with one word in six changed keeps two thirds of them, in whatever order its sentences come.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

# A text's own pairs are those that aren't the course's wording.
ALIKE, OWN_ALIKE = 0.55, 0.45  # shares of all pairs, and of the own ones, that a copy keeps
OWN_PAIRS, PRIVATE_PAIRS = 10, 4  # fewer coincide by chance; a private one is in no third text
FEWEST_WORDS, FEWEST_OWN = 18, 3  # with less, right answers may be the very same
PASSAGE, PASSAGE_ALIKE = 24, 0.6  # own pairs, and their share, for a copy inside a longer text
BLOCK = 256  # texts compared with the class at a time

Texts = Sequence[Sequence[str]]  # as words
Numbers = NDArray[np.int64]


def neighbours(texts: Texts, wording: Texts) -> dict[int, list[int]]:
    """For each text that says enough of its own, list its likely copies, nearest first."""
    count, (rows, codes, inside) = len(texts), _pairs(texts)
    _, given, given_inside = _pairs(wording)
    known = np.pad(inside & np.isin(codes, given[given_inside]), 1)
    quoted = known[:-1] | known[1:]  # by word
    long = np.array([len(words) >= FEWEST_WORDS for words in texts], bool)
    unquoted = inside & ~(quoted[:-1] & quoted[1:]) & long[rows]
    # A cell says that one text has one pair.
    cells = rows * (width := max(len(codes), 1)) + np.unique(codes, return_inverse=True)[1]
    whole, own = _distinct(cells[inside]), _distinct(cells[unquoted])
    sizes, own_sizes = (np.bincount(some // width, minlength=count) for some in (whole, own))
    own = own[own_sizes[own // width] >= FEWEST_OWN]
    private = own[np.bincount(whole % width, minlength=width)[own % width] == 2]
    near: dict[int, list[int]] = {n: [] for n in np.flatnonzero(own_sizes >= FEWEST_OWN).tolist()}
    blocks = (_overlaps(some // width, some % width, count) for some in (whole, own, private))
    for block, (shared, own_shared, privately) in enumerate(zip(*blocks, strict=True)):
        at = np.nonzero((own_shared >= OWN_PAIRS) | (privately >= PRIVATE_PAIRS))
        one, other = at[0] + block * BLOCK, at[1]
        of_the_shorter = own_shared[at] / np.minimum(own_sizes[one], own_sizes[other])
        of_the_longer = shared[at] / np.maximum(sizes[one], sizes[other])
        reworded = (of_the_longer >= ALIKE) & (of_the_shorter >= OWN_ALIKE)
        padded = (of_the_shorter >= PASSAGE_ALIKE) & (own_shared[at] >= PASSAGE)
        found = np.flatnonzero((reworded | padded) & (one != other))
        found = found[np.argsort(-of_the_longer[found], kind="stable")]
        for n, copy in zip(one[found].tolist(), other[found].tolist(), strict=True):
            near[n].append(copy)
    return near


def _pairs(texts: Texts) -> tuple[Numbers, Numbers, NDArray[np.bool_]]:
    """Lay the texts end to end. Give each pair's text, its code, and whether it is inside one."""
    words = np.fromiter(map(hash, chain.from_iterable(texts)), np.int64)
    rows = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    return rows[:-1], words[:-1] * 1_000_003 + words[1:], rows[:-1] == rows[1:]


def _distinct(cells: Numbers) -> Numbers:
    """Do as `np.unique`, which is many times slower on whole numbers."""
    cells = np.sort(cells)
    return cells.compress(np.diff(cells, prepend=-1))


def _overlaps(rows: Numbers, columns: Numbers, count: int) -> Iterator[NDArray[np.float32]]:
    """For each block of texts, count the pairs that each shares with every text."""
    uses = np.bincount(columns)
    # The few pairs that many texts have go through a matrix product, and the rest through lists.
    common = uses > max(count // 20, 1)
    dense = common[columns]
    table = np.zeros((count, common.sum()), np.float32)
    table[rows[dense], (common.cumsum() - 1)[columns[dense]]] = 1
    holders, starts = rows[columns.argsort()], (uses.cumsum() - uses)[columns]
    rare = np.where(dense | (uses[columns] == 1), 0, uses[columns])
    for first in range(0, count, BLOCK):
        block = table[first : first + BLOCK] @ table.T
        part = slice(*rows.searchsorted([first, first + BLOCK]))
        lengths = rare[part]
        places = np.repeat(starts[part] - lengths.cumsum() + lengths, lengths)
        others = holders[places + np.arange(len(places))]
        cells = np.repeat((rows[part] - first) * count, lengths) + others
        block += np.bincount(cells, minlength=block.size).reshape(block.shape)
        yield block
