"""Explorers: ungraded panels with a few selects on top and the simulator's response below."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from aurora.views import Html


@dataclass(frozen=True)
class Control:
    id: str
    label: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class Explorer:
    """`show` gets the chosen option of each control, by id. The first options are the defaults."""

    title: str
    controls: tuple[Control, ...]
    show: Callable[[Mapping[str, str]], Html]
    intro: str = ""
