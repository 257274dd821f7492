"""What all kinds with drawn cases share: the seed, and the work that an answer has set aside."""

from collections.abc import Callable

from aurora.catalog import Catalog
from aurora.errors import AuroraError
from aurora.folding import fold
from aurora.notebook.cells import Value, as_dict

SET_ASIDE = "anteriores"
NOT_DEALT = "Os casos guardados nesta resposta foram alterados."

Work = dict[str, Value]


def bare(matricula: str) -> str:
    """Drop a matrícula's case, accents, punctuation and leading zeros."""
    return "".join(filter(str.isalnum, fold(matricula))).lstrip("0")


def seed_of(matricula: str) -> str:
    if not any(map(str.isalnum, fold(matricula))):
        raise AuroraError("A matrícula precisa ter pelo menos uma letra ou um algarismo.")
    return bare(matricula)


def turma_of(catalog: Catalog) -> str:
    """Find the `turma` of the course's shifts, so that a teacher renews every case at once."""
    return catalog.once(_turma)


def _turma(catalog: Catalog) -> str:
    names = sorted(catalog.exercise_names(), key=lambda name: name != "turnos")
    files = (catalog.toml(f"exercises/{name}/exercise.toml") for name in names)
    return next((str(data["turma"]) for data in files if "turma" in data), "")


def set_aside(answer: Value) -> dict[str, Work]:
    """List the work done under another matrícula or draw, the most recent last."""
    return {key: as_dict(work) for key, work in as_dict(as_dict(answer).get(SET_ASIDE)).items()}


def counted(answer: Value, begun: Callable[[Work], bool]) -> Work:
    """Find the work that is marked. Opening other cases and deciding nothing loses none."""
    own = as_dict(answer)
    return next(filter(begun, (own, *reversed(set_aside(answer).values()))), own)
