"""What follows from the whole class: who is who, what each handed in, and who is in a group."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from aurora.folding import fold
from autograder.course import Question
from autograder.facts.attempts import Attempt, Origin, digest
from autograder.facts.book import Facts
from autograder.facts.decisions import Grouping, Preference, Who, standing_decisions, text_digest
from autograder.facts.names import id_key, id_keys
from autograder.facts.worksheets import Seat, Worksheet
from autograder.marking import gaps, seating
from autograder.marking.choosing import Choice, choose, in_order
from autograder.marking.copies import Copies, find_copies
from autograder.marking.seating import Seated
from autograder.marking.setting import Examined, Setting
from autograder.people.corrections import corrections
from autograder.people.keys import with_keys
from autograder.people.person import Person, identify
from autograder.rules.tasks import Task
from autograder.scoring.kinds.text import written


@dataclass(frozen=True)
class Work:
    """One person's attempts at one task, in order, and the answers that count, examined.

    `seats` has the worksheets' rows that each attempt came through. `scores` are nbgrader's, for
    someone whose answers we lack.
    """

    task: Task
    person: Person
    attempts: tuple[Attempt, ...] = ()
    choice: Choice = field(default_factory=Choice)
    digests: Mapping[str, str] = field(default_factory=dict)
    examined: Mapping[str, Examined] = field(default_factory=dict)
    seats: Mapping[str, Sequence[Seat]] = field(default_factory=dict)
    members: tuple[Person, ...] = ()
    members_known: bool = False
    nbgrader_due: float = 0
    scores: Mapping[str, float] | None = None
    resent: bool = False  # by a worksheet's word, after the last download

    @property
    def is_groups(self) -> bool:
        return bool(self.members) or self.person.group


class Survey:
    """No mark, verdict or exception changes this. Each part is worked out when first read."""

    def __init__(self, facts: Facts, setting: Setting) -> None:
        self.facts, self.setting = facts, setting
        self.acts = [act for one in standing_decisions(facts.decisions) for act in one.acts]
        self.corrections = corrections(self.acts)
        self._rolls: dict[str, Roll] = {}

    @cached_property
    def senders(self) -> list[Person]:
        """List those who handed in or are on a roster."""
        facts = self.facts
        found = identify(facts.attempts.values(), facts.roster, self.corrections)
        return [
            replace(person, name=name)
            if person.name == person.id and (name := facts.enrolled.get(person.key))
            else person
            for person in with_keys(found, facts.keys, facts.enrolled)
        ]

    @cached_property
    def people(self) -> dict[str, Person]:
        """Give everyone by id, with those whom only a group's rows or nbgrader's tables name."""
        people = {person.id: person for person in (*self.members.values(), *self.senders)}
        keys = {person.key for person in self.senders}
        for enrolment in self.facts.enrolments:
            if enrolment.scores is not None and (key := enrolment.key) not in keys:
                name, handles = self.facts.enrolled.get(key) or key, (f"nbgrader|{key}",)
                known = people.get(key) or Person(key, name, handles=handles)
                people[key] = replace(known, key=key)
        return dict(sorted(people.items(), key=lambda item: (fold(item[1].name), item[0])))

    def owner(self, who: Who) -> Person | None:
        """Find whom a decision is about."""
        named = (self._owners.get(self.facts.heirs.get(name, name)) for name in who)
        return next(filter(None, named), None)

    def with_id(self, id: str) -> Person | None:
        return self._owners.get(f"id|{id_key(id)}")

    @cached_property
    def _owners(self) -> dict[str, Person]:
        claims = Counter(name for person in self.people.values() for name in person.who)
        return {name: p for p in self.people.values() for name in p.who if claims[name] == 1}

    def attempts(self, person: Person, task: Task | None = None) -> list[Attempt]:
        """List someone's attempts in order. Work from before there were tasks is in each task."""
        sent = [self.facts.attempts[id] for id in person.attempts]
        if task:
            sent = [attempt for attempt in sent if self._is_for(attempt, task)]
            if earlier := {attempt.content for attempt in sent if attempt.task != task.name}:
                sent = [a for a in sent if a.task != task.name or a.content not in earlier]
        return in_order(sent)

    def earlier_name(self, task: Task) -> str:
        """Name what a task's work was filed under before it was declared, if anything."""
        taken = any(other.name == task.assignment for other in self.setting.tasks)
        return "" if taken or task.own_cases else task.assignment

    def left_behind(self, person: Person) -> list[Attempt]:
        """List someone's attempts at tasks that are gone, but for those that came again."""
        sent = [self.facts.attempts[id] for id in person.attempts]
        again = {attempt.content for attempt in sent if attempt.task in self.task_names}
        return [a for a in sent if a.task not in self.task_names and a.content not in again]

    @cached_property
    def task_names(self) -> set[str]:
        return {name for task in self.setting.tasks for name in (task.name, task.assignment)}

    def _is_for(self, attempt: Attempt, task: Task) -> bool:
        if attempt.task == task.name or attempt.task != self.earlier_name(task):
            return attempt.task == task.name
        return not attempt.answers or any(q.exercise in attempt.answers for q in task.questions)

    def seated(self, task: Task, seats: Sequence[Seat], origin: Origin) -> dict[int, Seated]:
        """Say whose work in a task came through each row."""
        own = {(seat.account, seat.name) for seat in seats}
        rows = (seat for sheet in self.sheets(task) for seat in sheet.seats)
        elsewhere = [seat for seat in rows if (seat.account, seat.name) not in own]
        senders = ((person, self.attempts(person, task)) for person in self.senders)
        return seating.by_account(seats, origin, senders, elsewhere)

    def sheets(self, task: Task) -> list[Worksheet]:
        names = (self.earlier_name(task), task.name)
        return [sheet for sheet in self.facts.worksheets if sheet.task in names]

    @cached_property
    def placings(self) -> dict[str, list[tuple[Seat, Seated]]]:
        """Pair, by task, each row of its worksheets with the work that came through it."""
        return {
            task.name: [
                (sheet.seats[n], seated)
                for sheet in self.sheets(task)
                for n, seated in self.seated(task, sheet.seats, Origin.MOODLE).items()
            ]
            for task in self.setting.tasks
        }

    @cached_property
    def contacts(self) -> dict[str, list[str]]:
        """Give the matrículas, logins and addresses that worksheets show, by each person's id."""
        found: dict[str, list[str]] = defaultdict(list)
        for seat, seated in (pair for pairs in self.placings.values() for pair in pairs):
            if not _is_teams(seat, seated):
                found[seated.person.id] += seat.ids
        singles = [person for person in self.senders if not person.group]
        for sheet in self.facts.worksheets:
            shown = {id for ids in found.values() for id in ids}
            rest = {n: seat for n, seat in enumerate(sheet.seats) if {*seat.ids} - shown}
            for n, person in seating.by_id_or_name(singles, rest, found).items():
                found[person.id] += rest[n].ids
        return found

    @cached_property
    def members(self) -> dict[Seat, Person]:
        """Find who is on each row of a group. Someone whom nothing else names is a new person."""
        rows = [
            (s, one) for pairs in self.placings.values() for s, one in pairs if _is_teams(s, one)
        ]
        teams = {one.person.id for _, one in rows}
        singles = [p for p in self.senders if not p.group and p.id not in teams]
        distinct = {(seat.name, seat.ids): seat for seat, _ in rows}
        seats = dict(enumerate(distinct.values()))
        known = seating.by_id_or_name(singles, seats, self.contacts)
        taken = {person.id for person in self.senders}
        found = {(s.name, s.ids): known.get(n) or _member(s, taken) for n, s in seats.items()}
        return {seat: found[seat.name, seat.ids] for seat, _ in rows}

    @cached_property
    def preferred(self) -> dict[str, Sequence[str]]:
        """Give the attempts that the teacher vouched for, the last word first."""
        found: dict[str, Sequence[str]] = {}
        for act in reversed(self.acts):
            if isinstance(act, Preference) and not found.get(act.who[0]):
                found[act.who[0]] = act.over
        return found

    @cached_property
    def students(self) -> list[Person]:
        rolls = [self.roll(task) for task in self.setting.tasks]
        works = [work for roll in rolls for work in roll.works.values()]
        own = {w.person.id for w in works if not w.members or w.person in w.members}
        own |= {member.id for work in works for member in work.members}
        return [p for p in self.people.values() if p.id in own or (p.listed and p.expected)]

    @cached_property
    def class_sizes(self) -> Counter[str]:
        return Counter(person.cohort for person in self.senders)

    @cached_property
    def writers(self) -> dict[tuple[str, str], list[Person]]:
        """List who has sent each text, in any attempt, by its exercise and digest."""
        known = (e for task in self.setting.exercises.values() for e in task.values())
        exercises = {e.id: e for e in known if e.kind in ("text", "register")}
        found: dict[tuple[str, str], list[Person]] = defaultdict(list)
        for person in self.senders:
            for answers in (self.facts.attempts[id].answers for id in person.attempts):
                for name in exercises.keys() & answers.keys():
                    found[name, text_digest(written(exercises[name], answers[name]))].append(person)
        return found

    def roll(self, task: Task) -> "Roll":
        if task.name not in self._rolls:
            self._rolls[task.name] = Roll(self, task)
        return self._rolls[task.name]


class Roll:
    """One task's class: everyone's work, and what only shows when it is compared."""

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
    def unlisted_members(self) -> set[str]:
        """Give the names of members whom the roster has twice, or not at all."""
        return {id_key(p.name) for w in self.works.values() for p in w.members if not p.listed}

    @cached_property
    def claimed(self) -> dict[str, Person]:
        """Give, by someone's id, another row that has work and may be theirs."""
        return {id: work.person for work in self.works.values() for id in work.person.rivals}

    @cached_property
    def classes(self) -> set[str]:
        """Name the classes in which anyone handed in."""
        people = (p for work in self.works.values() for p in (work.person, *work.members))
        return {person.cohort for person in people}

    @cached_property
    def through_lms(self) -> bool:
        return any(a.sender.lms for work in self.works.values() for a in work.attempts)

    @cached_property
    def downloaded(self) -> set[str]:
        """Name the classes whose work was brought. Beside an LMS, one late e-mail doesn't count."""
        sent = [
            (attempt, person)
            for work in self.works.values()
            for attempt in work.attempts
            if attempt.sender.lms or not self.through_lms
            for person in work.members or (work.person,)
        ]
        return gaps.downloaded(sent, self.survey.class_sizes)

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


def _is_teams(seat: Seat, seated: Seated) -> bool:
    return bool(seat.group) and id_key(seat.group) == id_key(seated.through[0].sender.name)


def _member(seat: Seat, taken: set[str]) -> Person:
    id = next((id for id in seat.ids if "@" not in id), seat.name)
    if id in taken:
        id = f"{id}-{digest(seat.name, seat.ids, length=4)}"
    taken.add(id)
    handle = "|".join(["planilha", *sorted(id_keys(seat.ids)), id_key(seat.name)])
    matricula = id if id in seat.ids else ""
    return Person(id, seat.name, seat.ids, handles=(handle,), matricula=matricula)
