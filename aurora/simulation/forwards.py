"""The public names that need files or HTML. Each one forwards to where that work is done."""

from typing import TYPE_CHECKING, cast

from aurora.simulation.scenario import Scenario

if TYPE_CHECKING:
    import pandas as pd

    from aurora.simulation.controller import Run
    from aurora.views import Html


def scenario_names() -> list[str]:
    from aurora.notebook.calls import catalog

    return catalog().scenario_names()


def load_scenario(name: str) -> Scenario:
    from aurora.notebook.calls import catalog

    return catalog().scenario(name)


class Displayed:
    """How a run shows itself in a notebook or a terminal."""

    def view(self) -> "Html":
        from aurora import registers

        return registers.view(cast("Run", self))

    def to_dataframe(self) -> "pd.DataFrame":
        from aurora import registers

        return registers.dataframe(cast("Run", self))

    def __repr__(self) -> str:
        return repr(self.view())

    def _repr_html_(self) -> str:
        return self.view()._repr_html_()
