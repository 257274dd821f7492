"""Written answers that are nearly the same as each other, or as the reference."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import groupby, pairwise

from aurora.catalog import Exercise
from aurora.folding import fold
from aurora.notebook.cells import Value, as_text
from autograder.course import Assignment
from autograder.facts.attempts import once
from autograder.marking.likeness import neighbours
from autograder.marking.setting import Setting
from autograder.people.person import Person
from autograder.rules.tasks import Task

LONGEST = 20_000  # characters compared

_WORD = re.compile(r"[\w\u0300-\u036f\u00ad\u200b-\u200d\u2060]+")  # in a text with no "_"
_folded = lru_cache(maxsize=1 << 16)(fold)

Pair = tuple[str, str]


@dataclass(frozen=True)
class Version:
    """One wording, and who handed it in. `nearest` is the group's text that is most like it."""

    text: str
    authors: tuple[Person, ...]
    is_reference: bool
    nearest: str

    def pieces(self) -> list[tuple[str, bool]]:
        """Cut the text into stretches, telling which of them the nearest text has too."""
        found = list(_WORD.finditer(self.text.replace("_", " ")))
        theirs = set(pairwise(_words(self.nearest)))
        shared = _covered([_folded(word[0]) for word in found], theirs)
        pieces, end = [], 0
        for same, run in groupby(range(len(found)), shared.__getitem__):
            if same:
                places = list(run)
                start, stop = found[places[0]].start(), found[places[-1]].end()
                pieces += [(self.text[end:start], False), (self.text[start:stop], True)]
                end = stop
        return [*pieces, (self.text[end:], False)]


@dataclass(frozen=True)
class Copies:
    """A group of texts. If the reference is among them, it comes first."""

    exercise: Exercise
    versions: tuple[Version, ...]

    @cached_property
    def authors(self) -> list[Person]:
        return [author for version in self.versions for author in version.authors]

    def among(self, ids: Collection[str]) -> "Copies":
        """Keep the reference, and the texts of those who have these ids."""
        own = (
            replace(v, authors=tuple(p for p in v.authors if p.id in ids)) for v in self.versions
        )
        return Copies(self.exercise, tuple(v for v in own if v.authors or v.is_reference))


def find_copies(
    task: Task, answers: Sequence[tuple[Person, Mapping[str, Value]]], setting: Setting
) -> list[Copies]:
    """Compare each written exercise's answers with each other and with its reference texts."""
    found = []
    for question in task.questions:
        name = question.exercise
        # A code test shows the code that it tests, which right answers have in common.
        if (exercise := setting.exercises[task.name][name]).kind != "text" or not answers:
            continue
        references = once([as_text(question.reference), setting.public_texts.get(name)])
        written = [(as_text(own.get(name)).strip()[:LONGEST], person) for person, own in answers]
        texts, authors = zip(*((text, None) for text in references), *written, strict=True)
        for group in groups(texts, course_wording(exercise, task.whole)):
            by_words = defaultdict(list)
            for n in sorted(group):
                by_words[_words(texts[n])].append(n)
            versions = tuple(
                Version(
                    texts[same[0]],
                    tuple(filter(None, (authors[n] for n in same))),
                    same[0] < len(references),
                    texts[group[same[0]]],
                )
                for same in by_words.values()
            )
            if any(version.authors for version in versions):
                found.append(Copies(exercise, versions))
    return found


def course_wording(exercise: Exercise, assignment: Assignment) -> list[str]:
    """List what honest answers repeat: the question, the cases, and the closed exercises' keys."""
    catalog = exercise.catalog
    cases = [*catalog.names("scenarios/*.toml"), *catalog.names("workplaces/*.toml")]
    keys = [q.reference for q in assignment.questions if not isinstance(q.reference, str)]
    rows = [row for key in keys for row in (key if isinstance(key, list) else [key])]
    return [
        exercise.prompt,
        *map(catalog.text, cases),
        json.dumps(keys, ensure_ascii=False),
        *(" ".join(map(as_text, row.values())) for row in rows if isinstance(row, dict)),
    ]


def groups(texts: Sequence[str], wording: Iterable[str]) -> list[dict[int, int]]:
    """Group the texts by position, mapping each member to the one that is most like it."""
    places = defaultdict(list)
    for n, text in enumerate(texts):
        places[_words(text)].append(n)
    near = neighbours([*places], [*map(_words, wording)])
    twins = list(places.values())  # the positions that have the very same words
    found, seen = [], set[int]()
    for first in near:
        if first in seen:
            continue
        members = [first]
        seen.add(first)
        for member in members:
            members += (new := [other for other in near[member] if other not in seen])
            seen.update(new)
        group = {n: twins[(near[m] or [m])[0]][0] for m in members for n in twins[m]}
        if len(group) > 1:
            found.append(group)
    return found


def _covered(words: Sequence[str], pairs: set[Pair]) -> list[bool]:
    """Tell, for each word, whether it makes one of these pairs with a neighbour."""
    known = [False, *(pair in pairs for pair in pairwise(words)), False]
    return [before or after for before, after in pairwise(known)]


@lru_cache(maxsize=1 << 13)
def _words(text: str) -> tuple[str, ...]:
    return tuple(map(_folded, _WORD.findall(text.replace("_", " "))))
