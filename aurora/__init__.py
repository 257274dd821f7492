"""What the course's notebooks call. Widgets load on first use, so importing this is cheap."""

from typing import TYPE_CHECKING

from aurora.notebook.calls import answer, explore, prepare

if TYPE_CHECKING:
    from aurora.simulation import Run

__all__ = ["answer", "explore", "prepare", "simulate"]


def simulate(scenario: str, *actions: str) -> "Run":
    """Take the proposed actions through the controller. The result displays its register."""
    from aurora.notebook.calls import catalog
    from aurora.simulation import run

    return run(catalog().scenario(scenario), actions)
