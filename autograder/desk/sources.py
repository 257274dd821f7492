"""The files that a term's people and work came in, each of which can be taken out again."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import PureWindowsPath

from autograder.facts.attempts import digest
from autograder.facts.decisions import Removal
from autograder.marking.term import Term
from autograder.reports.wording import counted


@dataclass(frozen=True)
class Source:
    """`brought` says what `removal` would take out."""

    name: str
    brought: str
    handles: tuple[str, ...]

    @property
    def id(self) -> str:
        return digest(self.handles)

    @property
    def removal(self) -> Removal:
        return Removal(self.handles, self.name)


def sources(term: Term) -> list[Source]:
    """List the class lists, then the deliveries. Work belongs to the file that first had it."""
    removed, titles = term.survey.corrections.removed, term.setting.titles
    lists: dict[str, list[str]] = defaultdict(list)
    for row in term.facts.roster:
        for name in (name for name in row.lists if name not in removed):
            lists[name].append(row.name)
    files: dict[tuple[str, str], list[str]] = defaultdict(list)
    for attempt in sorted(term.facts.attempts.values(), key=lambda a: (-a.first[1], a.id)):
        if attempt.id not in removed:
            files[attempt.path, titles.get(attempt.task, attempt.task)].append(attempt.id)
    return [
        Source(f"Lista de {names[0]}", counted(len(names), "pessoa", "pessoas"), (name,))
        for name, names in lists.items()
    ] + [
        Source(
            PureWindowsPath(path).name,  # which reads either kind of slash
            f"{counted(len(ids), 'entrega', 'entregas')} de “{title}”",
            tuple(ids),
        )
        for (path, title), ids in files.items()
        if path
    ]
