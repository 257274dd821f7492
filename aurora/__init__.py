"""What the course's notebooks call. Widgets load on first use, so importing this is cheap."""

from typing import TYPE_CHECKING

from aurora.calls import answer, explore, prepare

if TYPE_CHECKING:
    from aurora.registers import ShownRun

__all__ = ["answer", "explore", "prepare", "simulate"]


def simulate(scenario: str, *actions: str) -> "ShownRun":
    """Take the proposed actions through the controller. The result displays its register."""
    from aurora.registers import shown_run
    from aurora.session import catalog

    return shown_run(catalog().scenario(scenario), actions)
