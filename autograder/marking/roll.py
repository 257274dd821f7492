"""One task's class: everyone's work, and what only shows when it is compared."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from autograder.course import Question
from autograder.facts.attempts import Attempt, Origin, digest
from autograder.facts.decisions import Grouping
from autograder.facts.names import id_key
from autograder.facts.worksheets import Report, Seat
from autograder.marking import gaps
from autograder.marking.choosing import choose
from autograder.marking.copies import Copies, find_copies
from autograder.marking.seating import Seated
from autograder.marking.setting import Examined
from autograder.marking.survey import Survey
from autograder.marking.work import Work
from autograder.people.person import Person
from autograder.rules.tasks import Task


class Roll:
    """Like the survey, it doesn't change with a mark, a verdict or an exception."""

    def __init__(self, survey: Survey, task: Task) -> None:
        self.survey, self.task, self.setting = survey, task, survey.setting
        self.earlier_name = survey.earlier_name(task)

    @cached_property
    def works(self) -> dict[str, Work]:
        """Give the work of all who handed in, by their ids."""
        survey, task = self.survey, self.task
        enrolments = {e.key: e for e in survey.facts.enrolments if e.task == task.name}
        rows: dict[str, list[tuple[Seat, Seated]]] = defaultdict(list)
        for seat, seated in survey.placings[task.name]:
            rows[seated.person.id].append((seat, seated))
        works = {}
        for person in survey.people.values():
            enrolment = enrolments.get(person.key) or enrolments.get("")
            if attempts := survey.attempts(person, task):
                due = enrolment.due if enrolment else 0
                works[person.id] = self._work(person, attempts, rows[person.id], due)
            elif enrolment and enrolment.scores is not None:
                works[person.id] = Work(task, person, scores=enrolment.scores)
        return works

    @cached_property
    def groups(self) -> dict[str, Work]:
        """Give each member's group's work, by the member's id."""
        return {member.id: work for work in self.works.values() for member in work.members}

    @cached_property
    def unknown_groups(self) -> bool:
        return any(
            work.person.group or gaps.under_a_teams_name(work.person, work.attempts)
            for work in self.works.values()
            if not work.members_known
        )

    @cached_property
    def has_masked(self) -> bool:
        return any(work.person.masked for work in self.works.values())

    @cached_property
    def unlisted_members(self) -> set[str]:
        """Give the names of members whom the roster has twice, or not at all."""
        return {id_key(p.name) for w in self.works.values() for p in w.members if not p.listed}

    @cached_property
    def claimed(self) -> dict[str, list[Person]]:
        """Give, by someone's id, the other rows that have work and may be theirs."""
        found: dict[str, list[Person]] = {}
        for work in self.works.values():
            for id in work.person.rivals:
                found.setdefault(id, []).append(work.person)
        return found

    def heard(self, on_paper: Sequence[Person]) -> gaps.Heard:
        """A few e-mails or grades on paper don't stand for a class's download."""
        people = [*self._handed_in, *on_paper]
        by_hand = () if self._through_lms else gaps.mostly_here(people, self.survey.class_sizes)
        return gaps.Heard({person.cohort for person in people}, {*self._downloaded, *by_hand})

    @cached_property
    def _handed_in(self) -> list[Person]:
        return [person for work in self.works.values() for person in (work.person, *work.members)]

    @cached_property
    def _through_lms(self) -> bool:
        return any(a.sender.lms for work in self.works.values() for a in work.attempts)

    @cached_property
    def _downloaded(self) -> set[str]:
        """In a term that has an LMS, only its zips count. A report says whom it is about."""
        has_lms = any(attempt.sender.lms for attempt in self.survey.kept)
        sent = [
            (attempt, person)
            for work in self.works.values()
            for attempt in work.attempts
            if attempt.sender.origin is not Origin.SCORM and not attempt.path.endswith(".ipynb")
            if attempt.sender.lms or not has_lms
            for person in work.members or (work.person,)
        ]
        return gaps.downloaded(sent, self.survey.class_sizes)

    @cached_property
    def reports(self) -> list[Report]:
        names = (self.earlier_name, self.task.name)
        return [report for report in self.survey.reports if report.task in names]

    @cached_property
    def reported(self) -> dict[str, float]:
        """Give the time of the last report that lists each person."""
        return gaps.last_reported(self.survey.senders, self.reports, self.survey.contacts)

    @cached_property
    def unreceived(self) -> set[str]:
        survey, task = self.survey, self.task
        absent = [p for p in survey.senders if p.id not in self.works and p.id not in self.groups]
        seated = {seat for seat, _ in survey.placings[task.name]}
        return gaps.said_to_have_sent(absent, survey.sheets(task), seated, survey.contacts)

    @cached_property
    def stranded(self) -> set[str]:
        """Give the ids of those who were named in a group whose work was then removed."""
        owner, named = self.survey.owner, self._groupings
        members = (owner(who) for act in named if not owner(act.who) for who in act.members)
        return {member.id for member in members if member}

    @cached_property
    def former_names(self) -> set[str]:
        """Name the tasks that left the rules and had this one's exercises."""
        asked, survey = self.setting.exercises[self.task.name].keys(), self.survey
        gone = (a for a in survey.facts.attempts.values() if a.task not in survey.task_names)
        return {attempt.task for attempt in gone if asked & attempt.answers.keys()}

    @cached_property
    def copies(self) -> list[Copies]:
        texts = ((w.person, w.choice.used) for w in self.works.values())
        answers = [(p, {name: a.answers[name] for name, a in used.items()}) for p, used in texts]
        return find_copies(self.task, answers, self.setting)

    @cached_property
    def copied(self) -> dict[tuple[str, str], Copies]:
        """Find a group of copies by an author's id and the exercise."""
        return {(p.id, group.exercise.id): group for group in self.copies for p in group.authors}

    @cached_property
    def solvers(self) -> dict[str, list[Person]]:
        """List, for each matrícula's cases, all who answered them."""
        found: dict[str, list[Person]] = defaultdict(list)
        for work in self.works.values():
            for seed in {id_key(one.issued_to) for one in work.examined.values()} - {""}:
                found[seed].append(work.person)
        return found

    def examine_all(self, progress: Callable[[int, int], None]) -> None:
        """Do the slow part of `works` ahead, so that someone can be told how it goes."""
        if "works" in vars(self):
            return
        sent = [a for a in self.survey.facts.attempts.values() if a.task == self.task.name]
        fresh = [attempt for attempt in sent if attempt.id not in self.survey.facts.keys]
        for done, attempt in enumerate(fresh, 1):
            for question in self.task.questions:
                self.examine(question, attempt)
            progress(done, len(fresh))

    def examine(self, question: Question, attempt: Attempt | None) -> Examined:
        answer = attempt.answers.get(question.exercise) if attempt else None
        return self.setting.examine(question, answer, digest(answer))

    @cached_property
    def _groupings(self) -> list[Grouping]:
        return [a for a in self.survey.acts if isinstance(a, Grouping) and a.task == self.task.name]

    @cached_property
    def _named_groups(self) -> dict[str, tuple[Person, ...]]:
        owner = self.survey.owner
        return {
            group.id: tuple(filter(None, map(owner, act.members)))
            for act in self._groupings
            if (group := owner(act.who))
        }

    def _work(
        self,
        person: Person,
        attempts: Sequence[Attempt],
        rows: Sequence[tuple[Seat, Seated]],
        due: float,
    ) -> Work:
        survey, task = self.survey, self.task
        members = self._named_groups.get(person.id) or tuple(
            dict.fromkeys(survey.members[seat] for seat, _ in rows if seat in survey.members)
        )
        known = bool(members)
        if person.group and not members:  # Canvas gives the id of one of them
            accounts = (a.sender.account for a in attempts if a.sender.origin is Origin.CANVAS)
            members = tuple(dict.fromkeys(filter(None, map(survey.with_id, accounts))))
        if known:  # a group, whatever it is called, and whoever of it typed their name
            person = replace(person, foreign=(), problems=())
        choice = choose(person, attempts, task, self.setting, survey.preferred)
        digests, examined = {}, {}
        for question in task.questions:
            name = question.exercise
            answer = choice.used[name].answers[name] if name in choice.used else None
            digests[name] = digest(answer)
            examined[name] = self.setting.examine(question, answer, digests[name])
        seats: dict[str, list[Seat]] = defaultdict(list)
        for seat, seated in rows:
            for attempt in seated.through:
                seats[attempt.id].append(seat)
        resent = any(gaps.is_newer(seat, one.through, self.setting.now) for seat, one in rows)
        return Work(
            task,
            person,
            (*attempts,),
            choice,
            digests,
            examined,
            seats,
            members,
            known,
            due,
            resent=resent,
        )


class Rolls:
    """Each task's roll, made when it is first read."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self._made: dict[str, Roll] = {}

    def of(self, task: Task) -> Roll:
        if task.name not in self._made:
            self._made[task.name] = Roll(self.survey, task)
        return self._made[task.name]

    @cached_property
    def students(self) -> list[Person]:
        rolls = [self.of(task) for task in self.survey.setting.tasks]
        works = [work for roll in rolls for work in roll.works.values()]
        own = {w.person.id for w in works if not w.members or w.person in w.members}
        own |= {member.id for work in works for member in work.members}
        people = self.survey.people.values()
        return [p for p in people if p.id in own or (p.listed and p.expected)]
