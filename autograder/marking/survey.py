"""What follows from the whole term: who is who, what each sent, and who is on which row."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from aurora.folding import fold
from autograder.facts.attempts import Attempt, Origin, digest
from autograder.facts.book import Facts
from autograder.facts.decisions import Preference, Who, standing_decisions, text_digest
from autograder.facts.names import id_key, id_keys, spelled
from autograder.facts.worksheets import Report, Seat, Worksheet
from autograder.marking import seating
from autograder.marking.choosing import in_order
from autograder.marking.seating import Seated
from autograder.marking.setting import Setting
from autograder.people.clues import handle
from autograder.people.corrections import corrections
from autograder.people.keys import with_keys
from autograder.people.person import Person, identify
from autograder.rules.tasks import Task
from autograder.scoring.kinds.text import written


class Survey:
    """No mark, verdict or exception changes this. Each part is worked out when first read."""

    def __init__(self, facts: Facts, setting: Setting) -> None:
        self.facts, self.setting = facts, setting
        self.acts = [act for one in standing_decisions(facts.decisions) for act in one.acts]
        self.corrections = corrections(self.acts)

    @cached_property
    def kept(self) -> list[Attempt]:
        return [a for a in self.facts.attempts.values() if self.corrections.keeps(a.id, a.files)]

    @cached_property
    def reports(self) -> list[Report]:
        """List the package's reports, the newest first."""
        kept = (one for one in self.facts.reports.values() if self.corrections.keeps(one.file, ()))
        return sorted(kept, key=lambda one: (one.downloaded, one.file, one.task), reverse=True)

    @cached_property
    def senders(self) -> list[Person]:
        """List those who handed in or are on a roster."""
        facts = self.facts
        found = identify(_with_namesakes(self.kept, self.reports), facts.roster, self.corrections)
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
        owners = {name: p for p in self.people.values() for name in p.who if claims[name] == 1}
        # A mark that was made on a removed attempt is about whoever sent it.
        gone = (attempt for attempt in self.facts.attempts.values() if attempt.id not in owners)
        return owners | {a.id: p for a in gone if (p := owners.get(handle(a.sender)))}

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
        sheets: list[Worksheet | Report] = [*self.facts.worksheets, *self.reports]
        for sheet in sheets:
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


def _with_namesakes(attempts: Sequence[Attempt], reports: Sequence[Report]) -> Iterator[Attempt]:
    """Give each package's attempt the other accounts that bear its name, answered or not."""
    accounts: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for seat in (seat for report in reports for seat in report.seats if seat.account):
        accounts[spelled(seat.name)].add(seat.account)
    own: dict[str, set[str]] = defaultdict(set)  # one login may have had several addresses
    for sender in (a.sender for a in attempts if a.sender.origin is Origin.SCORM):
        own[sender.typed_id or sender.account].add(sender.account)
    for attempt in attempts:
        if (sender := attempt.sender).origin is Origin.SCORM:
            twins = accounts[spelled(sender.name)] - own[sender.typed_id or sender.account]
            attempt = replace(attempt, twins=tuple(sorted(twins)))
        yield attempt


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
