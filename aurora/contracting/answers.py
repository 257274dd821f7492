"""A stored contract: the shape that its widget writes."""

from aurora.contracting import terms
from aurora.contracting.jobs import job_of, stored_setting
from aurora.notebook.cells import Value
from aurora.shifts import seeded
from aurora.shifts.draws import Work
from aurora.shifts.shapes import misfits

_PERMISSIONS = {terms.PERMITTED, terms.GUARDED, terms.FORBIDDEN}
_CASE = {
    **dict.fromkeys(("versao", "semente", "local", "selo"), str),
    "fontes": [str],
    "acoes": [[str]],
    "tarefas": [str],
}


def strays(answer: Value) -> list[str]:
    return seeded.strays(answer, _in_work)


def _in_work(work: Work, path: tuple[str, ...]) -> list[str]:
    if (setting := stored_setting(work)) is None:
        return ["O caso guardado no contrato não é o que saiu para essa matrícula."]
    offered = terms.offered(job_of(setting))
    shape = {
        "matricula": str,
        "caso": _CASE,
        "fluxo": {task: {*terms.FLOWS} for task in setting.tasks},
        "acoes": {
            action: {"permissao": _PERMISSIONS, "recurso": {"", *resources}}
            for action, resources in offered.items()
        },
        seeded.LACKING: [str],
        "fim": {"limite": {"", *terms.LIMITS}, "pronto": [{*terms.CHECKS}]},
    }
    return misfits(work, shape, path)
