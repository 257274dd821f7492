"""Lab 1: an agent loop over four read-only tools."""

from aurora.labs.loop.policies import ATTENTIVE, STUBBORN
from aurora.labs.loop.reflection import reflect
from aurora.labs.loop.runtime import Ending, call, run, run_fixed
from aurora.labs.loop.shop import SHOP
from aurora.labs.loop.views import show
from aurora.labs.loop.write_up import export

__all__ = [
    "ATTENTIVE",
    "SHOP",
    "STUBBORN",
    "Ending",
    "call",
    "export",
    "reflect",
    "run",
    "run_fixed",
    "show",
]
