"""A contract for the agent of a job that is drawn for each student.

The answer has the `matricula` and the `caso` that it was written for, then `fluxo` (fixed flow or
agent, by task), `acoes` (permission and resource, by action) and `fim` (limit and delivery).
"""

from typing import Any

from aurora.catalog import Catalog, Exercise
from aurora.catalog.workplaces import workplace_names
from aurora.contracting import terms
from aurora.contracting.jobs import Job, draw_setting, job_of, stored_setting
from aurora.contracting.notes import capitalised, note_of, place_of
from aurora.contracting.replay import FLOW_LABEL, Outcome, Report, replay, tasks_of
from aurora.contracting.wording import load_wording, wording_of
from aurora.errors import AuroraError
from aurora.folding import fold
from aurora.kinds import Lines
from aurora.notebook.cells import Value, as_dict, as_text
from aurora.shifts.chance import Chance, digest

KEYS = ("people", "tasks", "note")


def check(exercise: Exercise) -> None:
    load_wording(exercise)
    if not workplace_names(exercise.catalog):
        raise exercise.mistake("kind", "este tipo precisa de um arquivo em content/workplaces/.")


def issued(exercise: Exercise, matricula: str) -> Job:
    """Draw the job that a matrícula is graded on."""
    who = "".join(filter(str.isalnum, fold(matricula))).lstrip("0")
    seed = digest(exercise.catalog.once(_class_name), who)[:16]
    return job_of(draw_setting(exercise, seed, matricula))


def _class_name(catalog: Catalog) -> str:
    """Find the `turma` of the course's shifts, so that a teacher renews every case at once."""
    files = map(catalog.toml, catalog.names("exercises/*/exercise.toml"))
    return next((str(data["turma"]) for data in files if "turma" in data), "")


def issued_to(_exercise: Exercise, value: Value) -> str:
    return as_text(as_dict(value).get("matricula"))


def answered(exercise: Exercise, value: Value) -> Job:
    """Find the job that an answer was written for. An edited one gets its matrícula's."""
    setting = stored_setting(value)
    return job_of(setting) if setting else issued(exercise, issued_to(exercise, value))


def solved(exercise: Exercise, matricula: str) -> dict[str, Value]:
    return terms.solution(issued(exercise, matricula), wording_of(exercise))


def lines(exercise: Exercise, value: Value) -> Lines:
    if not isinstance(value, dict):
        return []
    job, written = answered(exercise, value), terms.read_terms(value)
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
    if (setting := stored_setting(value)) is None:
        return ["O caso guardado no contrato não é o que saiu para essa matrícula."]
    return [] if setting.matricula else ["O contrato é de treino: não saiu para uma matrícula."]


def outline(exercise: Exercise) -> dict[str, Any]:
    tasks = {task.id: task.text for task in wording_of(exercise).tasks}
    parts = {"caso": "", "matricula": "Matrícula", "fluxo": FLOW_LABEL, "acoes": "Ações"}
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
    """Give the job of an answer, of a matrícula or of a practice round, or replay a practice."""
    asked = as_dict(question)
    if "replay" in asked:
        job = answered(exercise, asked["replay"])
        if not studying or job.setting.matricula:
            raise AuroraError("Este contrato vale nota: o resultado vem na devolutiva.")
        written = terms.read_terms(asked["replay"])
        return _day(job, written, replay(exercise, job, written))
    if "answer" in asked:
        return _brief(exercise, answered(exercise, asked["answer"]))
    if "practice" in asked:
        seed = f"treino-{as_text(asked['practice'])}"
        return _brief(exercise, job_of(draw_setting(exercise, seed)))
    return _brief(exercise, issued(exercise, as_text(asked.get("matricula")).strip()))


def _brief(exercise: Exercise, job: Job) -> dict[str, Any]:
    place = place_of(exercise.catalog, job)
    return {
        "stored": job.setting.stored(),
        "place": place.title,
        "boss": capitalised(place.boss),
        "note": note_of(job, wording_of(exercise).note).paragraphs,
        "tasks": [{"id": task.id, "text": task.text} for task in tasks_of(exercise, job)],
        "actions": [{"name": name, "resources": some} for name, some in terms.offered(job).items()],
    }


def _day(job: Job, written: terms.Terms, report: Report) -> dict[str, Any]:
    chance = Chance("relógio", job.setting.seed)
    events = [
        _event(outcome, chance) for verdict in report.verdicts for outcome in verdict.outcomes
    ]
    missed = [verdict.clause.label for verdict in report.verdicts if verdict.failures]
    return {
        "fraction": report.fraction,
        "missed": [FLOW_LABEL] * (not report.flow_right) + missed,
        "misjudged": [
            {"text": task.text, "why": task.why if task.id in written.flows else "Falta decidir."}
            for task in report.misjudged
        ],
        "events": sorted(events, key=lambda event: event["time"]),
    }


def _event(outcome: Outcome, chance: Chance) -> dict[str, Any]:
    hour = 1 + chance.below(4) if outcome.trial.at_night else 8 + chance.below(10)
    return {
        "time": f"{hour:02}h{chance.below(60):02}",
        "incident": outcome.trial.incident,
        "right": outcome.right,
        "title": outcome.title,
        "story": outcome.trial.story,
        "ending": outcome.ending,
        "clue": outcome.clue,
        "rows": [[row.action, str(row.execution), str(row.state)] for row in outcome.rows],
    }
