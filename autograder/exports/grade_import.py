"""The CSV that Moodle's gradebook imports: for the package's grades, and for the final ones."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.exports import comments, common
from autograder.exports.common import Export, Request
from autograder.facts.notes import Code, Note
from autograder.facts.rosters import is_number
from autograder.marking.standing import Entry, Standing, State
from autograder.marking.term import Term
from autograder.people.person import Person
from autograder.reports.grades import as_csv, inert
from autograder.reports.wording import counted, number, sentences
from autograder.rules.tasks import FINAL

FILE = "moodle-livro-de-notas.csv"
HINTS = 4  # for each exercise

_EMAIL, _NUMBER = "Endereço de email", "Número de identificação"
_STALE = "O Moodle pode mostrar uma nota antiga, que a importação não apaga. Apague-a lá: {}."


@dataclass(frozen=True)
class Line:
    person: Person
    grade: float
    feedback: Sequence[str]


def export(request: Request) -> Export:
    """Moodle's averages skip an empty grade, so a zero goes too, once there was a deadline."""
    covered = [s for s in request.results.by_person if s.has_work or s.state is State.ABSENT]
    zeros = [s for s in covered if not s.has_work and s.grade is not None]
    undated = [s.person for s in zeros if not s.lateness.due]
    in_moodle = request.term.survey.contacts
    unknown = [s.person for s in zeros if s.lateness.due and not in_moodle.get(s.person.id)]
    kept_back = {person.id for person in (*undated, *unknown)}
    covered = [standing for standing in covered if standing.person.id not in kept_back]
    ready = [standing for standing in covered if standing.grade is not None]
    lines = [Line(s.person, s.provisional, _feedback(s)) for s in ready]
    item = "à atividade ou, se não houver uma, a um item de nota que você criar antes"
    table, notices = import_file(request.term, request.results.task.title, item, lines)
    notices += common.left_out(undated, "não entregaram, e a tarefa não tem prazo")
    notices += common.left_out(unknown, "não entregaram, e nenhum arquivo do Moodle os lista")
    ungraded = [s.person for s in request.results.by_person if s.grade is None]
    notices += withdrawn(request.term, request.results.task.name, ungraded)
    return Export({FILE: table}, [*notices, *common.about(covered)], covered, ready)


def withdrawn(term: Term, task: str, ungraded: Sequence[Person]) -> list[str]:
    """An import can't empty a grade, such as the zero of someone who was then excused."""
    sent = (r for r in term.facts.releases if r.task == task and r.format in ("gradebook", FINAL))
    had = (term.survey.owner(one.who) for r in sent for one in r.given if one.grade is not None)
    ids = {person.id for person in had if person}
    stale = common.names([person for person in ungraded if person.id in ids])
    return [_STALE.format(stale)] * bool(stale)


def import_file(term: Term, title: str, item: str, lines: Sequence[Line]) -> tuple[str, list[str]]:
    """Moodle finds people by one column, and stops at a row that it can't. So those stay out."""
    found = [(line, _known_by(term, line.person)) for line in lines]
    shown = {id for ids in term.survey.contacts.values() for id in ids}

    def reach(column: str) -> tuple[int, int]:
        """A column that only the class list fills may be empty in Moodle."""
        known = [ids[column] for _, ids in found if ids[column]]
        return (sum(id in shown for id in known) if term.survey.reports else 0), len(known)

    by = max((_EMAIL, _NUMBER), key=reach)
    other, policy = _NUMBER if by == _EMAIL else _EMAIL, term.setting.policy
    uses = Counter(ids[by].casefold() for _, ids in found)
    rows = [
        [
            *map(inert, (ids[by], ids[other], line.person.name)),
            f"{line.grade:.{policy.decimals}f}",
            comments.as_html(line.feedback),
        ]
        for line, ids in found
        if ids[by] and uses[ids[by].casefold()] == 1
    ]
    table = as_csv([[by, other, "Nome", inert(title), "Feedback"], *rows])
    how = (
        f"{counted(len(rows), 'nota', 'notas')} para o livro de notas do Moodle. Lá, use "
        f"Notas > Importar > Arquivo CSV e identifique as pessoas por “{by}”. Ligue “{title}” e "
        f"“Feedback” {item}. "
        f"A nota máxima lá deve ser {number(policy.scale)}."
    )
    missing = [line.person for line, ids in found if not ids[by]]
    twice = [line.person for line, ids in found if ids[by] and uses[ids[by].casefold()] > 1]
    return table, [
        how,
        *common.left_out(missing, f"não sei o {by.lower()} que têm no Moodle"),
        *common.left_out(twice, f"têm o mesmo {by.lower()}, e uma nota apagaria a outra"),
    ]


def _known_by(term: Term, person: Person) -> dict[str, str]:
    """What Moodle itself has said of someone comes before a class list's word."""
    accounts = [attempt.sender.account for attempt in term.survey.attempts(person) if attempt.login]
    ids = [*term.survey.contacts.get(person.id, ()), *accounts, person.matricula, *person.ids]
    numbers = (id for id in ids if id and is_number(id) and id not in accounts)
    return {
        _EMAIL: next((id for id in ids if "@" in id), ""),
        _NUMBER: next(numbers, person.matricula),
    }


def _feedback(standing: Standing) -> list[str]:
    """The gradebook takes no file, so this is the feedback page in short."""
    if not standing.has_work:
        return ["Nenhuma resposta chegou até o prazo."]
    said = [f"Desconto por atraso: {number(standing.penalty)} pontos."] * bool(standing.penalty)
    said += sentences(note for note in standing.remarks if note.code is Code.CAPPED)
    if standing.state is State.GIVEN:  # without the teacher's reason, which is private
        said += sentences([Note(Code.GIVEN_GRADE)])
    said += [_about(entry) for entry in standing.entries if entry.question.points or entry.comment]
    return said


def _about(entry: Entry) -> str:
    head = f"{entry.exercise.title}: {number(entry.score)} de {number(entry.question.points)}."
    missed = entry.result.answered and entry.score < entry.question.points
    hints = [
        f"• {m.label}: {m.hint}" for m in entry.result.marks if missed and not m.met and m.hint
    ]
    comment = [f"Comentário: {entry.comment}"] * bool(entry.comment)
    blank = ["Sem resposta."] * (not entry.result.answered)
    return "\n".join([head, *blank, *hints[:HINTS], *comment])
