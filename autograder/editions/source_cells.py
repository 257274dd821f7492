"""Slips in the cells of a source notebook, that would leak a key or that nbgrader refuses."""

import re
from collections.abc import Iterator
from pathlib import Path

from aurora.errors import AuroraError
from aurora.notebook import cells
from autograder.publishing.sources import Json, read_notebook

_TOOLBAR = "na barra “Create Assignment” do nbgrader"
# Each region that the hand-out drops, the flag that its cell needs, and that cell's type.
_REGIONS = {
    "SOLUTION": ("solution", "Autograded answer"),
    "HIDDEN TESTS": ("grade", "Autograder tests"),
}


def check_cells(path: Path) -> None:
    """Raise for the first slip, with the notebook, the cell and the remedy."""
    notebook = read_notebook(path)
    if not notebook.get("metadata", {}).get("kernelspec"):
        raise AuroraError(
            f"{path}: o caderno não tem kernel. Abra-o no Jupyter, escolha Python 3 e salve."
        )
    code = (_text(cell) for cell in notebook["cells"] if cell["cell_type"] == "code")
    asked = {exercise for text in code if (exercise := cells.exercise_of(text))}
    taken: set[str] = set()
    for number, cell in enumerate(notebook["cells"], 1):
        for slip in (*_of_ours(cell, asked), *_of_flags(cell, taken), *_of_regions(cell)):
            start = _text(cell).strip().partition("\n")[0][:50]
            raise AuroraError(f"{path}, célula {number} («{start}»): {slip}")


def _text(cell: Json) -> str:
    return "".join(cell["source"])


def _of_ours(cell: Json, asked: set[str]) -> Iterator[str]:
    text = _text(cell)
    if cell["cell_type"] != "code":
        found = (one for one in cells.find(text) if isinstance(one, cells.AnswerCell))
        if cells.exercise_of(text) and any(not cells.is_blank(one.value) for one in found):
            yield (
                "a resposta certa está em uma célula de texto, e iria para os estudantes. "
                "Mude o tipo dela para Code, ou apague-a."
            )
    elif "autograder.kernel" in text:
        name = cell["metadata"].get("nbgrader", {}).get("grade_id", "")
        if name.endswith("-nota") and (exercise := name.removesuffix("-nota")) not in asked:
            yield (
                f"ela dá os pontos de {exercise}, mas a célula desse exercício não está neste "
                "caderno. Ponha as duas juntas, ou apague esta também."
            )


def _of_flags(cell: Json, taken: set[str]) -> Iterator[str]:
    flags = cell["metadata"].get("nbgrader", {})
    if not any(flags.get(flag) for flag in ("grade", "solution", "locked", "task")):
        return
    if not re.fullmatch(r"[A-Za-z0-9_-]+", name := str(flags.get("grade_id", ""))):
        yield f"dê a ela um ID só com letras sem acento, números, - e _, {_TOOLBAR}."
    if name in taken:
        yield f"outra célula já tem o ID “{name}”. Troque-o {_TOOLBAR}."
    taken.add(name)
    if (flags.get("grade") or flags.get("task")) and "points" not in flags:
        yield f"faltam os pontos. Preencha “Points” {_TOOLBAR}."


def _of_regions(cell: Json) -> Iterator[str]:
    text, flags = _text(cell), cell["metadata"].get("nbgrader", {})
    for region, (flag, kind) in _REGIONS.items():
        if not (opened := text.count(f"BEGIN {region}")):
            continue
        if text.count(f"END {region}") < opened:
            yield f"falta fechar BEGIN {region}. Acrescente a linha ### END {region}."
        if not flags.get(flag):
            yield f"ela tem BEGIN {region}, mas é de outro tipo. Escolha “{kind}” {_TOOLBAR}."
