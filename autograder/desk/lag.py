"""Files never lag behind a decision unannounced: a note beside them says which are out of date."""

from collections.abc import Iterator, Sequence

from autograder.facts.attempts import digest
from autograder.facts.releases import Given, Release
from autograder.invocation import COMMAND
from autograder.marking.standing import Standing
from autograder.marking.term import Term
from autograder.nbgrader_adapter.settings import Settings
from autograder.people.person import Person
from autograder.reports.files import write
from autograder.rules.tasks import FINAL

FILE = "DESATUALIZADO.txt"

_ALL = (
    "Os arquivos desta pasta e as devolutivas são de antes da sua última decisão, que está "
    f"guardada.\nPara refazê-los, abra o painel ou rode: {COMMAND} grade\n"
)
_SOME = "As notas ou os comentários mudaram depois destas exportações. Exporte de novo:\n{}\n"


def announce(settings: Settings, term: Term) -> None:
    """Call this before a change is saved, so that a kill leaves no file looking current."""
    for name in (*(task.name for task in term.tasks), FINAL):
        if (folder := settings.reports(name)).is_dir():
            write(folder / FILE, _ALL)


def settle(settings: Settings, term: Term) -> None:
    """Call this once the reports are rewritten. Only exports can still be behind."""
    for name in (*(task.name for task in term.tasks), FINAL):
        files = sorted(file for release in outdated(settings, term, name) for file in release.files)
        if files:
            write(settings.reports(name) / FILE, _SOME.format("\n".join(files)))
        else:
            (settings.reports(name) / FILE).unlink(missing_ok=True)


def outdated(settings: Settings, term: Term, task: str) -> Iterator[Release]:
    """List the exports whose files are still there, and would now come out differently."""
    latest = {file: one for one in term.facts.releases if one.task == task for file in one.files}
    there = (one for file, one in latest.items() if (settings.course.root / file).exists())
    for release in {id(one): one for one in there if one.given}.values():
        people = [term.survey.owner(one.who) for one in release.given]
        now = [person and given(term, task, person).version for person in people]
        if now != [one.version for one in release.given] or release.attempts != attempts(
            term, task
        ):
            yield release


def given(term: Term, task: str, person: Person, comments: Sequence[str] = ()) -> Given:
    """Record what an export has for someone."""
    if task == FINAL:
        final = term.final(person)
        grade, standings = final.grade, final.standings
    else:
        standings = [term.standing(term.task(task), person)]
        grade = standings[0].grade
    version = digest(grade, person.name, person.classroom, [*map(_shown, standings)], length=12)
    return Given(person.who[:3], grade, version, tuple(comments))


def attempts(term: Term, task: str) -> int:
    return sum(task in (attempt.task, FINAL) for attempt in term.facts.attempts.values())


def _shown(standing: Standing) -> object:
    entries = [(entry.score, entry.comment) for entry in standing.entries if not standing.holds]
    return standing.grade, entries
