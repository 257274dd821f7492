"""What `aurora train` leaves behind: the model's file, and a table of its agreement."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rich import box
from rich.table import Table
from rich.text import Text

from aurora.errors import AuroraError
from autograder.files import write_whole
from autograder.scoring.text.model import Model, dumps, load_model
from autograder.training.agreement import Agreement, Decision
from autograder.training.trainer import FOLDS, Training


def check_target(path: Path) -> None:
    """Refuse, before the work starts, to write over anything but an earlier model."""
    if path.is_dir():
        raise AuroraError(f"{path} é uma pasta. Dê o nome do arquivo, como text-model.json.")
    content = path.read_bytes() if path.exists() else b""
    if content and not (b'"format"' in content[:30] and b'"exercises"' in content[:60]):
        raise AuroraError(f"{path} já existe e não é um modelo. Escolha outro nome em --out.")


def save(model: Model, path: Path) -> None:
    write_whole(path, dumps(model).encode(errors="replace"))


def updated(earlier: Path | None, model: Model) -> Model:
    """The model, with an earlier one's graders for the exercises that it was not trained on."""
    return Model({**load_model(earlier).graders, **model.graders}) if earlier else model


def reworded(earlier: Path | None, model: Model) -> Iterator[str]:
    """Warn of each criterion that asks something new, since its labels were given to the old."""
    before = {**load_model().graders, **load_model(earlier).graders}
    for exercise, grader in model.graders.items():
        old = before[exercise].rubric.criteria if exercise in before else ()
        asked = {criterion.id: criterion.question for criterion in old}
        for criterion in grader.rubric.criteria:
            if asked.get(criterion.id, criterion.question) != criterion.question:
                yield (
                    f"Atenção: o critério “{criterion.id}” de “{exercise}” mudou de redação, e o "
                    "treino usou os exemplos que ele já tinha. Se agora ele pede outra coisa, "
                    "dê-lhe outro id e apague os seus needs e forbids."
                )


def summary(training: Training) -> Table:
    table = Table(
        title=f"Validação cruzada em {FOLDS} partes",
        caption="Em respostas novas, o acerto pode ser menor.",
        box=box.SIMPLE_HEAD,
        pad_edge=False,
    )
    table.add_column("Critério", overflow="fold")
    for header in (
        "Decisões",
        "Acertos",
        "Crédito\nindevido",
        "Para\nrevisão",
        "Acertos\nsem revisão",
    ):
        table.add_column(header, justify="right")
    for exercise, decisions in training.decisions.items():
        table.add_row(Text(exercise), *_figures(decisions), style="bold")
        names = dict.fromkeys(decision.criterion for decision in decisions)
        for name in names if len(names) > 1 else ():
            own = [decision for decision in decisions if decision.criterion == name]
            table.add_row(Text(f"  {name}"), *_figures(own))
    return table


def _figures(decisions: Sequence[Decision]) -> list[str]:
    found = Agreement.of(decisions)
    shares = (found.right, found.false_credit, found.flagged, found.unflagged_right)
    return [str(found.decisions), *(f"{share:.1%}".replace(".", ",") for share in shares)]
