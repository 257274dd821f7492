"""Scoring each distinct answer once, whoever gives it, until the course or our code changes."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path

import aurora
import autograder
from aurora import kinds
from aurora.catalog import Catalog, Exercise, shipped
from aurora.errors import AuroraError
from aurora.notebook.cells import Value
from aurora.shifts.draws import set_aside, turma_of
from autograder.course import Course, Question
from autograder.facts.attempts import digest, once
from autograder.facts.releases import Draw
from autograder.gradebook import draws, schema
from autograder.marking.setting import Examined
from autograder.rules.ordinary import TEST
from autograder.rules.tasks import Task
from autograder.scoring import Mark, Result, score

_CODE = (".py", ".toml", ".json", ".html", ".css", ".sql")


class Examiner:
    """A pure function with a memory. `stored` is what it remembers, and `fresh` what it adds."""

    def __init__(
        self,
        course: Course,
        tasks: Sequence[Task],
        known: Sequence[Draw],
        runs: Mapping[str, Result],
        stored: Mapping[str, str],
    ) -> None:
        self.course, self.draws, self.runs, self.stored = course, known, runs, stored
        self.seeds = once(task.seed(draw.turma) for draw in known for task in tasks)
        self.fresh: dict[str, Examined] = {}
        self._read: dict[str, Examined] = {}
        self._versions = {
            id(question): digest(self.version, question.exercise, question.reference, length=12)
            for task in tasks
            for question in task.whole.questions
        }

    def __call__(self, question: Question, answer: Value, answer_digest: str) -> Examined:
        if question.kind:
            return Examined(self._ordinary(question, answer))
        name = f"{self._versions[id(question)]} {answer_digest}"
        if (found := self._read.get(name)) is None:
            if name in self.stored:
                found = schema.parsed(self.stored[name], Examined)
            else:
                found = self.fresh[name] = self._examined(question, answer)
            self._read[name] = found
        return found

    @cached_property
    def version(self) -> str:
        """Cover our code, the content less its labelled answers, the model and the draws."""
        files = self.course.catalog.files
        content = [(name, files[name]) for name in sorted(files) if name.endswith(".toml")]
        model = [("model", self.course.model)] if self.course.model else []
        return digest(code_version(), _contents([*content, *model]), self.draws, self.seeds)

    def unsaved(self) -> tuple[dict[str, str], list[str]]:
        """Return what to store, and the names of what an earlier course or code had stored."""
        fresh = {n: schema.written(one, Examined) for n, one in [*self.fresh.items()]}
        current = {*self._versions.values()}
        outdated = [name for name in self.stored if name.partition(" ")[0] not in current]
        self.stored = {n: text for n, text in self.stored.items() if n.partition(" ")[0] in current}
        self.fresh = {}
        return fresh, outdated

    def _ordinary(self, question: Question, answer: Value) -> Result:
        if question.kind == TEST and (ran := self.runs.get(run_name(question, answer))):
            return ran
        blank = answer is None
        return Result(question.exercise, (), 0.0, answered=not blank, note="Sem resposta." * blank)

    def _examined(self, question: Question, answer: Value) -> Examined:
        name, course = question.exercise, self.course
        exercise = course.catalog.exercise(name)

        def scored(value: Value) -> Result:
            return score(
                name, value, question.reference, model=course.model, catalog=course.catalog
            )

        try:
            kind = kinds.module(exercise.kind)
            drawn = answer is not None and hasattr(kind, "dealt")
            issued_to = str(kind.issued_to(exercise, answer)).strip() if drawn else ""
            seed = self._seed(exercise, answer) if issued_to else None
            strays = tuple(kinds.strays(exercise, answer))
            others = set_aside(answer).values() if issued_to and not strays else ()
            aside = max(
                (scored(work).fraction for work in others if work.get("matricula")), default=0
            )
            return Examined(scored(answer), strays, issued_to, seed, aside)
        except AuroraError:
            raise
        except Exception as error:  # one odd answer must not stop the class
            mark = Mark("falha", "Correção automática", met=False, review=True)
            note = f"A correção automática falhou ({type(error).__name__}): falta a sua nota."
            return Examined(Result(name, (mark,), 0.0, note=note))

    def _seed(self, exercise: Exercise, answer: Value) -> str | None:
        """Find a seed that deals these very cases, from any content that the course has had."""
        kind = kinds.module(exercise.kind)
        claimed = kind.drawn_under(exercise, answer) if hasattr(kind, "drawn_under") else ""
        seeds = [claimed] if claimed else once([*self.seeds, turma_of(shipped())])
        for then in self._as_it_was(exercise):
            for seed in seeds:
                if kind.dealt(then, answer, seed):
                    return str(seed)
        return None

    def _as_it_was(self, exercise: Exercise) -> Iterator[Exercise]:
        yield exercise
        for catalog in self._earlier:
            if exercise.id in catalog.exercise_names():
                yield catalog.exercise(exercise.id)

    @cached_property
    def _earlier(self) -> list[Catalog]:
        """A notebook carries only what differs from the shipped content, so that serves too."""
        return [*(draws.catalog_of(draw, self.course) for draw in self.draws[1:]), shipped()]


def run_name(question: Question, answer: Value) -> str:
    return digest(question.script, question.exercise, answer)


@cache
def code_version() -> str:
    """Cover our own code, templates and shipped model."""
    found = []
    for package in (Path(aurora.__file__).parent, Path(autograder.__file__).parent):
        named = ((path.relative_to(package).as_posix(), path) for path in package.rglob("*.*"))
        found += [(n, p) for n, p in named if p.suffix in _CODE and not n.startswith("bundled/")]
    return _contents(sorted(found))


def _contents(files: Iterable[tuple[str, Path | str]]) -> str:
    total = hashlib.sha256()
    for name, file in files:
        total.update(name.encode(errors="replace"))
        total.update(file.read_bytes() if isinstance(file, Path) else file.encode())
    return total.hexdigest()[:24]
