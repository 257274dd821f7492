"""The term's final grades: for the school office, for Moodle's gradebook, and a page each."""

from collections.abc import Sequence

from autograder.exports import common, grade_import, office
from autograder.exports.common import Export
from autograder.facts.names import class_key
from autograder.marking.final import Final, Part
from autograder.marking.standing import State
from autograder.marking.term import Term
from autograder.reports.feedback import final_page
from autograder.reports.grades import finals_csv
from autograder.reports.wording import counted, number
from autograder.reports.writing import GRADES
from autograder.rules.tasks import FINAL

TITLE = "Nota final"

_ITEM = "a um item de nota que você criar antes. O total do curso soma esse item às atividades"


def export(term: Term, finals: Sequence[Final]) -> Export:
    """Each class may be a Moodle course of its own, so each also gets its own file to import."""
    ready = [final for final in finals if final.grade is not None]
    table, how = _for_moodle(term, ready)
    pages = {common.page_name(f.person): final_page(f, term.setting) for f in ready}
    files: dict[str, str | bytes] = {
        "notas.xlsx": office.final_workbook(term, finals),
        GRADES: finals_csv(finals, term.counted),
        grade_import.FILE: table,
        "devolutivas.zip": common.zipped(pages),
    }
    rooms = sorted({class_key(final.person.classroom) for final in finals} - {""})
    for room in rooms if rooms[1:] else ():
        own = [final for final in ready if class_key(final.person.classroom) == room]
        files[grade_import.FILE.replace(".", f"-turma-{room}.")] = _for_moodle(term, own)[0]
    partial = [final.person for final in ready if final.partial]
    some = f", para {common.names(partial)}" * (len(partial) < len(ready))
    coming = counted(len(partial), "nota é parcial", "notas são parciais")
    coming += f": há tarefas ainda por vir{some}."
    absent = [f.person for f in ready if any(s.state is State.ABSENT for s in f.standings)]
    zeros = [f"Têm zero em alguma tarefa por não ter entregado: {common.names(absent)}."]
    held = common.waiting((final.person, final.held) for final in finals)
    how += grade_import.withdrawn(term, FINAL, [f.person for f in finals if f.grade is None])
    return Export(files, [*held, *[coming] * bool(partial), *zeros * bool(absent), *how])


def _for_moodle(term: Term, finals: Sequence[Final]) -> tuple[str, list[str]]:
    lines = [grade_import.Line(f.person, f.grade or 0, [*map(_told, f.parts)]) for f in finals]
    return grade_import.import_file(term, TITLE, _ITEM, lines)


def _told(part: Part) -> str:
    title, counted = part.own.task.title, part.counted
    if counted is None:
        return f"{title}: {'dispensa' if part.own.state is State.EXEMPT else 'ainda por vir'}."
    again = f", em “{counted.task.title}”" if counted is not part.own else ""
    return (
        f"{title}: {number(counted.provisional)}{again}, com peso {number(part.own.task.weight)}."
    )
