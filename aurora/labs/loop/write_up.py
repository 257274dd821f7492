"""The write-up that a student takes away, as Markdown made from real runs."""

import re
from base64 import b64encode
from pathlib import Path
from string import Template

from aurora.labs.loop.policies import ATTENTIVE, STUBBORN
from aurora.labs.loop.reflection import Reflection, reflect
from aurora.labs.loop.runtime import Run, run, run_fixed
from aurora.labs.loop.tools import BOUNDARY, CONTRACT
from aurora.labs.loop.views import Table, contract_table, steps, trace_table, trial_table, verdict
from aurora.views import Html

FILE_NAME = "relatorio-do-agente.md"
SAMPLE_NOTE = "A política escolhia lerPedido sem olhar o que já tinha sido observado."


def write_up(reflection: Reflection | None = None) -> str:
    """The objective, boundary, contracts, endings and histories, with the student's reflection."""
    reflection = reflection or reflect(SAMPLE_NOTE, STUBBORN, ATTENTIVE)
    comparison: list[tuple[str, ...]] = [
        (order, steps(run(order, reflection.rules)), steps(run_fixed(order)))
        for order in ("P7", "P8", "P404")
    ]
    template = Path(__file__).with_name("write_up.md").read_text(encoding="utf-8")
    return Template(template).substitute(
        objective=CONTRACT.objective,
        boundary=BOUNDARY,
        budget=CONTRACT.max_steps,
        contracts=_table(contract_table()),
        nominal=_history(run("P7", reflection.rules)),
        failure=_history(run("P404", reflection.rules)),
        exhausted=_history(run("P7", STUBBORN)),
        note=_plain(reflection.note),
        change=reflection.change,
        trials=_table(trial_table(reflection)),
        comparison=_table((("Pedido", "Laço", "Sequência sem desvios"), comparison)),
    )


def export(reflection: Reflection | None = None) -> Html:
    """A link that downloads the write-up. It needs no server and overwrites no file."""
    text = write_up(reflection)
    address = f"data:text/markdown;charset=utf-8;base64,{b64encode(text.encode()).decode()}"
    link = f'<a href="{address}" download="{FILE_NAME}"><u>Baixar o relatório ({FILE_NAME})</u></a>'
    return Html(f"<p>{link}</p>", text)


def _plain(text: str) -> str:
    """Text that Markdown shows as typed."""
    return re.sub(r"([\\`*_<>\[\]|#&])", r"\\\1", " ".join(text.split()))


def _table(table: Table) -> str:
    headers, rows = table
    lines = [headers, ("---",) * len(headers), *rows]
    return "\n".join(f"| {' | '.join(map(_plain, line))} |" for line in lines)


def _history(result: Run) -> str:
    return f"{_table(trace_table(result))}\n\n{_plain(verdict(result))}"
