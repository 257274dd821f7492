"""A run's register, as a table to look at or to compute with."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from aurora import views
from aurora.errors import AuroraError
from aurora.simulation import FIELDS, Proposal, Row, Run, Scenario, run

if TYPE_CHECKING:
    import pandas as pd


def register_table(rows: Iterable[Row], caption: str = "") -> views.Html:
    return views.table(list(FIELDS.values()), [[*row.record().values()] for row in rows], caption)


def view(result: Run) -> views.Html:
    table = register_table(result.rows, f"Registro — {result.scenario.title}")
    return table + views.notice(result.refusal) if result.refused else table


class ShownRun(Run):
    """A run that shows its register in a notebook or a terminal."""

    def to_dataframe(self) -> "pd.DataFrame":
        try:
            import pandas as pd
        except ImportError:
            raise AuroraError(
                "Esta tabela usa o pandas, que só existe na versão do curso instalada no "
                "computador. Apague o trecho .to_dataframe() para ver o registro aqui."
            ) from None
        records = [row.record() for row in self.rows]
        return pd.DataFrame(records, columns=list(FIELDS)).rename(columns=FIELDS)

    def __repr__(self) -> str:
        return repr(view(self))

    def _repr_html_(self) -> str:
        return view(self)._repr_html_()


def shown_run(scenario: Scenario, proposals: Iterable[Proposal | str]) -> ShownRun:
    return ShownRun(**vars(run(scenario, proposals)))
