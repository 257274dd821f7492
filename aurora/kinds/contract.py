"""A contract for the agent of a job that is drawn for each student.

The answer has the `matricula` and the `caso` that it was written for, then `fluxo` (fixed flow or
agent, by task), `acoes` (permission and resource, by action) and `fim` (limit and delivery).
"""

from contextlib import suppress
from typing import Any

from aurora.catalog import Exercise
from aurora.catalog.workplaces import workplace_names
from aurora.contracting import answers, terms
from aurora.contracting.days import shown_day
from aurora.contracting.jobs import Job, draw_setting, job_of, stored_setting
from aurora.contracting.notes import note_of, place_of
from aurora.contracting.replay import FLOW_LABEL, replay, tasks_of
from aurora.contracting.wording import keyed_tasks, load_wording, without_keys, wording_of
from aurora.errors import AuroraError
from aurora.kinds import Lines
from aurora.notebook.cells import Value, as_dict, as_text
from aurora.shifts import seeded
from aurora.shifts.draws import SET_ASIDE, Work, turma_of
from aurora.shifts.phrases import capitalised

KEYS = ("people", "tasks", "note")
public = without_keys


def check(exercise: Exercise) -> None:
    load_wording(exercise)
    if not workplace_names(exercise.catalog):
        raise exercise.mistake("kind", "este tipo precisa de um arquivo em content/workplaces/.")


def issued(exercise: Exercise, matricula: str) -> Job:
    """Draw the job that a matrícula is graded on."""
    seed = seeded.seed_for(turma_of(exercise.catalog), matricula)
    return job_of(draw_setting(exercise, seed, matricula))


def issued_to(_exercise: Exercise, value: Value) -> str:
    return seeded.issued_to(value)


def dealt(exercise: Exercise, value: Value, turma: str) -> bool:
    """Tell whether an answer's job is the one that `turma` deals to its matrícula."""
    if (setting := stored_setting(seeded.counted(value))) is None or not setting.matricula:
        return False
    seed = seeded.seed_for(turma, setting.matricula)
    with suppress(AuroraError):
        return setting == draw_setting(exercise, seed, setting.matricula, setting.version)
    return False


def answered(exercise: Exercise, work: Work) -> Job:
    """Find the job that a contract was written for. An edited one gets its matrícula's."""
    setting = stored_setting(work)
    return job_of(setting) if setting else issued(exercise, as_text(work.get("matricula")))


def solved(exercise: Exercise, matricula: str) -> dict[str, Value]:
    return terms.solution(issued(exercise, matricula), keyed_tasks(exercise))


def lines(exercise: Exercise, value: Value) -> Lines:
    if not isinstance(value, dict):
        return []
    work = seeded.counted(value)
    job, written = answered(exercise, work), terms.read_terms(work)
    flows = [
        (task.text, terms.FLOWS.get(written.flows.get(task.id, ""), ""))
        for task in tasks_of(exercise, job)
    ]
    return [
        ("Local", place_of(exercise.catalog, job).title),
        *flows,
        *((capitalised(action), written.clause(action)) for action in terms.offered(job)),
        ("Limite de etapas", written.limit),
        ("Está pronto quando", " ".join(terms.CHECKS[name] for name in written.checks)),
    ]


def strays(_exercise: Exercise, value: Value) -> list[str]:
    return answers.strays(value)


def outline(exercise: Exercise) -> dict[str, Any]:
    tasks = {task.id: task.text for task in wording_of(exercise).tasks}
    parts = dict.fromkeys(("caso", SET_ASIDE, seeded.LACKING), "")
    parts |= {"matricula": "Matrícula", "fluxo": FLOW_LABEL, "acoes": "Ações"}
    parts |= {"permissao": "Permissão", "recurso": "Recurso", "fim": "Parada"}
    parts |= {"limite": "Limite de etapas", "pronto": "Está pronto quando"}
    return {
        "needs": [
            {"at": ["fluxo"], "count": 3, "noun": "tarefas"},
            {"at": ["acoes"], "count": 8, "noun": "ações"},
            {"at": ["fim"], "count": 2, "noun": "regras de parada"},
        ],
        "words": parts | tasks | terms.FLOWS | terms.CHECKS,
    }


def form(_exercise: Exercise) -> dict[str, Any]:
    return {
        "extra": {},
        "selfChecking": True,
        "flows": [{"id": name, "text": text} for name, text in terms.FLOWS.items()],
        "checks": [{"id": name, "text": text} for name, text in terms.CHECKS.items()],
        "limits": terms.LIMITS,
    }


def respond(exercise: Exercise, question: Any, *, studying: bool) -> dict[str, Any]:
    """Open a job, or replay a practice contract."""
    asked = as_dict(question)
    if "replay" in asked:
        work = as_dict(asked["replay"])
        if not studying or not seeded.is_practice(work):
            raise AuroraError("Este contrato vale nota: o resultado vem na devolutiva.")
        return _day(exercise, answered(exercise, work), terms.read_terms(work))
    laid = seeded.laid_out(
        exercise.catalog,
        asked,
        lambda seed, matricula: draw_setting(exercise, seed, matricula).stored(),
        studying=studying,
    )
    job = answered(exercise, laid["answer"])
    return laid | _brief(exercise, job) | {"answer": laid["answer"] | job.setting.stored()}


def _brief(exercise: Exercise, job: Job) -> dict[str, Any]:
    place = place_of(exercise.catalog, job)
    return {
        "place": place.title,
        "boss": capitalised(place.boss),
        "note": note_of(job, wording_of(exercise).note).paragraphs,
        "tasks": [{"id": task.id, "text": task.text} for task in tasks_of(exercise, job)],
        "actions": [{"name": name, "resources": some} for name, some in terms.offered(job).items()],
    }


def _day(exercise: Exercise, job: Job, written: terms.Terms) -> dict[str, Any]:
    report = replay(exercise, job, written)
    events = [event for verdict in report.verdicts for event in verdict.outcomes]
    held = {verdict.clause.label: not verdict.failures for verdict in report.verdicts}
    boss = capitalised(place_of(exercise.catalog, job).boss)
    remarks = [
        f"{FLOW_LABEL} “{task.text}” {task.why if task.id in written.flows else 'Falta decidir.'}"
        for task in report.misjudged
    ]
    day = shown_day(events, {FLOW_LABEL: report.flow_right} | held, job.setting.seed, boss)
    return day | {"remarks": remarks}
