"""Lab 1 on screen."""

from aurora.labs.arguments import Parameter
from aurora.labs.loop.reflection import Reflection
from aurora.labs.loop.runtime import Ending, Run
from aurora.labs.loop.tools import TOOLS
from aurora.labs.views import counted, facts
from aurora.views import Html, notice, table

Table = tuple[tuple[str, ...], list[tuple[str, ...]]]


def steps(run: Run) -> str:
    return counted(run.steps, "etapa")


def _argument(parameter: Parameter) -> str:
    waived = ", dispensado com estoque zerado" if parameter.optional else ""
    return f"{parameter.name} ({parameter.rule}{waived})"


def contract_table() -> Table:
    rows: list[tuple[str, ...]] = [
        (tool.name, "; ".join(map(_argument, tool.parameters)), tool.returns)
        for tool in TOOLS.values()
    ]
    return ("Ferramenta", "Recebe", "Devolve"), rows


def trace_table(run: Run) -> Table:
    rows: list[tuple[str, ...]] = [
        (
            str(event.id),
            event.tool,
            event.argument or "nenhum",
            f"{event.milliseconds:.2f} ms".replace(".", ","),
            event.status,
            ", ".join(event.added) or "nada",
        )
        for event in run.trace
    ]
    return ("Id", "Ferramenta", "Argumento", "Duração", "Status", "Acrescentou"), rows


def trial_table(reflection: Reflection) -> Table:
    rows: list[tuple[str, ...]] = [
        (trial.order, *(f"{steps(run)}, {run.ending}" for run in (trial.before, trial.after)))
        for trial in reflection.trials
    ]
    return ("Pedido", "Antes", "Depois"), rows


def verdict(run: Run) -> str:
    return f"Estado final: {run.ending}, em {steps(run)}. {run.message}"


def show(result: Run | Reflection) -> Html:
    """A run's trace and ending, or a reflection's step counts."""
    if isinstance(result, Reflection):
        told = facts([("Nota", result.note), ("Mudança", f"{result.change}.")])
        return told + table(*trial_table(result))
    tone = notice(verdict(result), "good" if result.ending is Ending.DONE else "bad")
    return table(*trace_table(result)) + tone


def path(run: Run) -> str:
    """The tools that a run called, in order."""
    return " → ".join(event.tool for event in run.trace)
