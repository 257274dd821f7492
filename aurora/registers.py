"""A run's register, as a table to look at or to compute with."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from aurora import views
from aurora.errors import AuroraError
from aurora.simulation import FIELDS, Row, Run

if TYPE_CHECKING:
    import pandas as pd


def register_table(rows: Iterable[Row], caption: str = "") -> views.Html:
    return views.table(list(FIELDS.values()), [[*row.record().values()] for row in rows], caption)


def view(run: Run) -> views.Html:
    table = register_table(run.rows, f"Registro — {run.scenario.title}")
    return table + views.notice(run.refusal) if run.refused else table


def dataframe(run: Run) -> "pd.DataFrame":
    try:
        import pandas as pd
    except ImportError:
        raise AuroraError(
            "Esta tabela usa o pandas, que só existe na versão do curso instalada no "
            "computador. Apague o trecho .to_dataframe() para ver o registro aqui."
        ) from None
    records = [row.record() for row in run.rows]
    return pd.DataFrame(records, columns=list(FIELDS)).rename(columns=FIELDS)
