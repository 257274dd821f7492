"""A whole term, marked: `mark_term(facts, setting)`. Reports, exports and the panel read it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from autograder.facts.book import Facts
from autograder.facts.decisions import (
    Act,
    Decision,
    GivenGrade,
    OnPeople,
    OnTask,
    Undo,
    Verdict,
)
from autograder.facts.names import class_key
from autograder.facts.releases import Release
from autograder.marking import marker
from autograder.marking.copies import Copies
from autograder.marking.final import Final, final_of
from autograder.marking.gaps import Heard
from autograder.marking.ledger import Ledger
from autograder.marking.roll import Roll, Rolls
from autograder.marking.setting import Setting
from autograder.marking.standing import Standing
from autograder.marking.survey import Survey
from autograder.people.person import Person
from autograder.rules.policy import Policy
from autograder.rules.tasks import Task, find_task


def mark_term(facts: Facts, setting: Setting) -> "Term":
    """The same facts and setting always give the same term, in whatever order the facts came."""
    return Term(facts, Rolls(Survey(facts, setting)), {})


@dataclass(frozen=True)
class Results:
    """One task's rows, of the whole course or of one class."""

    task: Task
    standings: tuple[Standing, ...]
    setting: Setting
    copies: tuple[Copies, ...] = ()
    sample: tuple[Verdict, ...] = ()

    @property
    def policy(self) -> Policy:
        return self.setting.policy

    @property
    def graded(self) -> list[Standing]:
        """List the rows that have answers of their own."""
        return [standing for standing in self.standings if standing.key]

    @property
    def agreements(self) -> int:
        """Count the sampled verdicts on which the teacher agreed with the grader."""
        return sum(verdict.met == verdict.automatic for verdict in self.sample)

    @property
    def held(self) -> list[Standing]:
        return [standing for standing in self.standings if standing.holds]

    @property
    def by_person(self) -> list[Standing]:
        """Leave out a group's own row, where its members have theirs."""
        return [s for s in self.standings if not s.members or s.person in s.members]

    def of_class(self, classroom: str) -> "Results":
        own = [s for s in self.standings if _is_in(s, classroom)]
        ids = {standing.person.id for standing in own}
        copies = (group.among(ids) for group in self.copies)
        return replace(self, standings=tuple(own), copies=tuple(c for c in copies if c.authors))


class Term:
    """Each standing is worked out when it is first read, so one person's page costs one person."""

    def __init__(
        self, facts: Facts, rolls: Rolls, standings: dict[tuple[str, str], Standing]
    ) -> None:
        self.facts, self.survey, self.setting = facts, rolls.survey, rolls.survey.setting
        self.rolls, self._standings = rolls, standings
        self._classes: dict[str, Heard] = {}

    @property
    def tasks(self) -> Sequence[Task]:
        return self.setting.tasks

    @property
    def people(self) -> list[Person]:
        """List everyone by name, groups included."""
        return list(self.survey.people.values())

    def task(self, name: str) -> Task:
        return find_task(self.tasks, name)

    def roll(self, task: Task) -> Roll:
        return self.rolls.of(task)

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.facts.decisions, self.survey.owner)

    def standing(self, task: Task, person: Person) -> Standing:
        if (place := (task.name, person.id)) not in self._standings:
            self._standings[place] = self._standing(task, person)
        return self._standings[place]

    def results(self, task: Task) -> Results:
        standings = tuple(self.standing(task, p) for p in self.people if self._has_row(task, p))
        sample = (v for v in self.ledger.sample(task.assignment) if self._is_in(v, task))
        return Results(task, standings, self.setting, (*self.roll(task).copies,), (*sample,))

    def held(self, task: Task) -> list[Standing]:
        """List all who wait in a task: its rows, and anyone else whose final grade it holds."""
        counts = task in self.begun or (task.declared and (task.weight or task.replaces))
        everyone = {person.id for person in self.students} if task in self.counted else ()
        people = (p for p in self.people if counts and (p.id in everyone or self._has_row(task, p)))
        return [standing for p in people if (standing := self.standing(task, p)).holds]

    @cached_property
    def begun(self) -> list[Task]:
        """List the tasks that have any work, or a grade given by hand."""
        return [task for task in self.tasks if self._heard(task).begun]

    @cached_property
    def counted(self) -> list[Task]:
        """List the tasks of the final grade: the declared ones, or else all that have begun."""
        return [task for task in self.tasks if task.declared] or self.begun

    @property
    def orphans(self) -> list[str]:
        """Name the tasks that have attempts or grades and are no longer in the rules."""
        sent = {a.task for person in self.people for a in self.survey.left_behind(person)}
        decided = {name for person in self.people for name in self.ledger.tasks_of(person)}
        return sorted((sent | decided) - self.survey.task_names)

    @property
    def students(self) -> list[Person]:
        """List those who get a final grade: everyone, with a group's members in its place."""
        return self.rolls.students

    def final(self, person: Person) -> Final:
        standings = [self.standing(task, person) for task in self.counted]
        return final_of(person, standings, self.setting.policy)

    def after(self, decision: Decision) -> "Term":
        """Give what `mark_term` would with one more decision, keeping all that it can't change."""
        log = self.facts.decisions
        earlier = log[:-1] if log and log[-1].serial == decision.serial else log  # a redraft
        facts = replace(self.facts, decisions=(*earlier, decision))
        acts = self.reach(decision.acts)
        if any(isinstance(act, OnPeople) for act in acts):
            return mark_term(facts, self.setting)
        standings = dict(self._standings)
        for place in (place for act in acts for place in self._touched(act)):
            standings.pop(place, None)
        term = Term(facts, self.rolls, standings)
        # A grade for work on paper may begin a task, or make its class's zeros count.
        for task in (t for t in self.tasks if any(_grades(act, t) for act in acts)):
            if term._heard(task) != self._heard(task):
                return Term(facts, self.rolls, {})
        return term

    def releasing(self, release: Release) -> "Term":
        """An export changes no standing until more work comes."""
        return self.filed(replace(self.facts, releases=(*self.facts.releases, release)))

    def filed(self, facts: Facts) -> "Term":
        """Go on with facts that only record what this term already gives."""
        return Term(facts, self.rolls, self._standings)

    def _standing(self, task: Task, person: Person) -> Standing:
        roll = self.roll(task)
        work, group = roll.works.get(person.id), roll.groups.get(person.id)
        if work and work.scores is not None:
            return marker.from_nbgrader(work, roll, self.ledger)
        if work:
            return marker.marked(work, roll, self.ledger, self.facts.releases)
        if group:
            if any(member.id == group.person.id for member in group.members):
                # An exception for the member who sent the work is theirs alone.
                shared = marker.earned(group, roll, self.ledger, self.facts.releases)
            else:
                shared = self.standing(task, group.person)
            return marker.as_member(person, shared, roll, self.ledger)
        return marker.absent(person, roll, self.ledger, self._heard(task))

    def _has_row(self, task: Task, person: Person) -> bool:
        roll = self.roll(task)
        if person.id in roll.works or person.id in roll.groups:
            return True
        expected = person.listed and person.expected and not task.replaces
        return expected or bool(self.ledger.said(person, task.name).acts)

    def _heard(self, task: Task) -> Heard:
        if task.name not in self._classes:
            given = self.ledger.people_with(GivenGrade, task.name)
            on_paper = [self.survey.people[id] for id in given]
            self._classes[task.name] = self.roll(task).heard(on_paper)
        return self._classes[task.name]

    def _is_in(self, verdict: Verdict, task: Task) -> bool:
        return verdict.subject.exercise in self.setting.exercises[task.name]

    def reach(self, acts: Iterable[Act]) -> list[Act]:
        """List these acts, with those that they undo or bring back."""
        found: list[Act] = []
        for act in acts:
            undone = (
                d for d in self.facts.decisions if isinstance(act, Undo) and d.serial == act.serial
            )
            found += self.reach(next(undone).acts) if isinstance(act, Undo) else [act]
        return found

    def _touched(self, act: Act) -> list[tuple[str, str]]:
        """List the standings that an act can change."""
        survey, people = self.survey, []
        if isinstance(act, Verdict):
            people = survey.writers.get((act.subject.exercise, act.subject.text), [])
        elif isinstance(act, OnTask) and (owner := survey.owner(act.who)):
            people = [owner]
        places = []
        for task in self.tasks if people else ():
            roll = self.roll(task)
            for person in people:
                works = filter(None, (roll.works.get(person.id), roll.groups.get(person.id)))
                together = [one for work in works for one in (work.person, *work.members)]
                places += [(task.name, one.id) for one in (person, *together)]
        return places


def _grades(act: Act, task: Task) -> bool:
    return isinstance(act, GivenGrade) and act.task == task.name


def _is_in(standing: Standing, classroom: str) -> bool:
    rooms = (person.classroom for person in (standing.person, *standing.members))
    return any(room and class_key(room) == class_key(classroom) for room in rooms)
