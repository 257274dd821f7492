"""Choosing and scoring each person's answers. An answer is scored once, whoever gives it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from aurora.errors import AuroraError
from aurora.notebook.cells import Value, as_dict, as_text
from autograder.course import Assignment, Question
from autograder.grading import attempts as policies
from autograder.grading.gradebook.records import Graded, Record
from autograder.grading.gradebook.settings import Settings
from autograder.grading.gradebook.term import Term
from autograder.grading.gradebook.versions import code_version, course_version
from autograder.grading.intake import Attempt
from autograder.grading.intake.submission import digest
from autograder.grading.ordinary import TEST
from autograder.grading.people import Person
from autograder.scoring import Mark, Result, score

Progress = Callable[[int, int], None]
Stored = Callable[[str, Collection[str]], Mapping[str, Result]]  # an assignment's results, by name


@dataclass(frozen=True)
class Scores:
    """One assignment: the key of everyone in it, and the records of those who changed."""

    graded: Graded
    keys: frozenset[str]
    records: Mapping[str, Record]
    results: Mapping[str, Result]
    followed: bool  # whether `graded` was just read from `source/`


def score_term(
    settings: Settings,
    before: Term,
    term: Term,
    stored: Stored,
    assignments: Sequence[Assignment] = (),
    *,
    everyone: bool = False,
    run_code: bool = False,
    progress: Progress = lambda done, total: None,
) -> list[Scores]:
    """Score `assignments` as `source/` now has them, and any other whose people have changed."""
    current = {
        found.name: Graded(found, course_version(settings, found.name), code_version())
        for found in assignments
    }
    scored = []
    for name, graded in {**term.graded, **current}.items():
        earlier, followed = before.records.get(name, {}), name in current
        handed_in = {
            person: policies.in_order(found)
            for person in term.people
            if (
                found := [
                    a for id in person.attempts if (a := term.attempts[id]).assignment == name
                ]
            )
        }
        changed = {
            person: (found, basis)
            for person, found in handed_in.items()
            for basis in [_basis(graded, person, found)]
            if (followed and (everyone or run_code))
            or earlier.get(person.key, Record()).basis != basis
            or any(before.attempts.get(a.id) != term.attempts[a.id] for a in found)
        }
        ids = {attempt.id for found, _ in changed.values() for attempt in found}
        known = {n for r in earlier.values() if ids & {*r.attempts} for n in r.results.values()}
        scorer = _Scorer(settings, graded, dict(stored(name, known)), run_code and followed)
        records = {}
        for done, (person, (found, basis)) in enumerate(changed.items(), 1):
            records[person.key] = replace(scorer.record(person, found), basis=basis)
            progress(done, len(changed))
        keys = frozenset(person.key for person in handed_in)
        if followed or records or keys != earlier.keys():
            scored.append(Scores(graded, keys, records, scorer.results, followed))
    return scored


def result_name(graded: Graded, question: Question, answer: Value) -> str:
    return digest(graded.course, graded.code, question.exercise, answer)


def _basis(graded: Graded, person: Person, attempts: Sequence[Attempt]) -> str:
    order = [(attempt.id, attempt.id in person.foreign) for attempt in attempts]
    return digest(graded.course, graded.code, person.id, person.ids, order)


@dataclass(frozen=True)
class _Scorer:
    settings: Settings
    graded: Graded
    results: dict[str, Result]
    run_code: bool
    _runs: dict[str, Mapping[str, tuple[float, str]]] = field(default_factory=dict)

    def record(self, person: Person, attempts: Sequence[Attempt]) -> Record:
        assignment, settings = self.graded.assignment, self.settings
        choice = policies.choose(
            person,
            attempts,
            assignment,
            settings.course.catalog,
            settings.policy.attempts,
            lambda question, answer: self.results[self._scored(question, answer)].fraction,
        )
        by_id = {attempt.id: attempt for attempt in attempts}
        answers = {name: by_id[id].answers[name] for name, id in choice.used.items()}
        self._runs.clear()
        # Last first: a notebook that runs for its last test has run for the others too.
        results = {
            question.exercise: self._scored(question, answers.get(question.exercise))
            for question in reversed(assignment.questions)
        }
        return Record(tuple(by_id), choice, results)

    def _scored(self, question: Question, answer: Value) -> str:
        """Score an answer unless it has been, and return its result's name."""
        if question.kind == TEST and answer is not None:
            ran = digest(question.script, question.exercise, answer)
            if self.run_code and ran not in self.results:
                self.results[ran] = self._tested(question, answer)
            if ran in self.results:
                return ran
        if (name := result_name(self.graded, question, answer)) not in self.results:
            self.results[name] = self._result(question, answer)
        return name

    def _result(self, question: Question, answer: Value) -> Result:
        name, course = question.exercise, self.settings.course
        if question.kind:
            blank = answer is None
            return Result(name, (), 0.0, answered=not blank, note="Sem resposta." * blank)
        try:
            return score(
                name, answer, question.reference, model=course.model, catalog=course.catalog
            )
        except AuroraError:
            raise
        except Exception as error:  # one odd answer must not stop the class
            mark = Mark("falha", "Correção automática", met=False, review=True)
            note = (
                f"A correção automática falhou ({type(error).__name__}): falta a nota do professor."
            )
            return Result(name, (mark,), 0.0, note=note)

    def _tested(self, question: Question, answer: Value) -> Result:
        from autograder.nbgrader_adapter.execution import run_tests

        code = {name: as_text(text) for name, text in as_dict(answer).items()}
        if (run := self._runs.get(digest(question.notebook, code))) is None:
            folder = self.settings.course.root / "source" / self.graded.assignment.name
            run = run_tests(folder / f"{question.notebook}.ipynb", code, self.settings.config)
            for n in range(len(question.inputs) + 1):
                earlier = {name: code[name] for name in question.inputs[:n] if name in code}
                self._runs[digest(question.notebook, earlier)] = run
        if question.cell not in run:
            note = "O código parou o Python antes deste teste: falta a nota do professor."
            return Result(question.exercise, (), 0.0, note=note)
        share, error = run[question.cell]
        mark = Mark("teste", "O código passa no teste", share == 1, hint=error and f"Deu {error}.")
        return Result(question.exercise, (mark,), share)
