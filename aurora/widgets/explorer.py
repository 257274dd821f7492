"""The widget for an explorer."""

from dataclasses import asdict
from typing import Any

import anywidget
import traitlets

from aurora import views
from aurora.errors import AuroraError
from aurora.explorers import Explorer
from aurora.widgets import assets


class ExplorerWidget(anywidget.AnyWidget):
    _esm = assets.script("explorer.js")
    _css = assets.style()

    explorer = traitlets.Dict().tag(sync=True)

    def __init__(self, name: str, explorer: Explorer) -> None:
        self._show = explorer.show
        controls = [asdict(control) for control in explorer.controls]
        first = self._markup({control.id: control.options[0] for control in explorer.controls})
        texts = {"name": name, "title": explorer.title, "intro": explorer.intro}
        super().__init__(explorer=texts | {"controls": controls, "markup": first})
        self.on_msg(self._respond)

    def __repr__(self) -> str:
        return f"Painel: {self.explorer['title']}. Abra o caderno pelo curso para experimentar."

    def _respond(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        if "ticket" in request:
            self.send({"ticket": request["ticket"], "markup": self._markup(request["choices"])})

    def _markup(self, choices: dict[str, str]) -> str:
        try:
            return self._show(choices).markup
        except AuroraError as error:
            return views.notice(str(error), "bad").markup


def explorer_widget(name: str) -> ExplorerWidget:
    from aurora.explorers import lessons
    from aurora.session import catalog

    if name in lessons.EXPLORERS:
        return ExplorerWidget(name, lessons.EXPLORERS[name](catalog()))

    from aurora.labs.explorers import EXPLORERS

    if name not in EXPLORERS:
        known = ", ".join([*lessons.EXPLORERS, *EXPLORERS])
        raise AuroraError(f"O painel “{name}” não existe. Use: {known}.")
    return ExplorerWidget(name, EXPLORERS[name])
