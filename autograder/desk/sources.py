"""The files that a term's people and work came in, each of which can be taken out again."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import PureWindowsPath

from autograder.facts.attempts import digest
from autograder.facts.decisions import Removal
from autograder.marking.term import Term
from autograder.reports.wording import counted


@dataclass(frozen=True)
class Source:
    """`file` is as `file_key` gives it, and `brought` says what it had."""

    file: str
    time: float
    name: str
    brought: str

    @property
    def id(self) -> str:
        return digest(self.file)

    @property
    def removal(self) -> Removal:
        return Removal((self.file,), self.name)


def sources(term: Term) -> list[Source]:
    """List the files that count, the newest first."""
    people = Counter(file for row in term.facts.roster for file in row.lists)
    work: dict[str, Counter[str]] = defaultdict(Counter)
    for attempt in term.survey.kept:
        for file in attempt.files:
            work[file][term.setting.titles.get(attempt.task, attempt.task)] += 1
    found = []
    for file in sorted({*people, *work} - term.survey.corrections.removed.keys()):
        time, _, path = file.partition("|")
        tasks = (f"{counted(n, 'entrega', 'entregas')} de “{t}”" for t, n in work[file].items())
        brought = ", ".join(tasks) or f"Lista com {counted(people[file], 'pessoa', 'pessoas')}"
        name = PureWindowsPath(path).name  # which reads either kind of slash
        found.append(Source(file, float(time), name, brought))
    return sorted(found, key=lambda source: -source.time)
