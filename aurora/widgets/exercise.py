"""The widget for a graded exercise, of any kind."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from aurora import kinds
from aurora.catalog import Exercise
from aurora.errors import AuroraError
from aurora.notebook.cells import Value
from aurora.widgets import assets


class ExerciseWidget(anywidget.AnyWidget):
    """Shows an exercise. With a `checker`, it answers the browser's "Conferir" requests."""

    _esm = assets.script("exercise.js")
    _css = assets.style()

    exercise = traitlets.Dict().tag(sync=True)
    value = traitlets.Any().tag(sync=True)

    def __init__(
        self,
        spec: Exercise,
        value: Value,
        checker: Callable[[Value], dict[str, Any]] | None = None,
        damage: dict[str, str] | None = None,
    ) -> None:
        shown = kinds.shown(spec) | {"checkable": bool(checker), "damage": damage}
        super().__init__(exercise=shown, value=value)
        self._checker = checker
        self.on_msg(self._check)

    def __repr__(self) -> str:
        return f"Exercício: {self.exercise['title']}. Abra o caderno pelo curso para responder."

    def _check(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        if self._checker is None or "ticket" not in request:
            return
        try:
            reply = self._checker(request.get("answer"))
        except AuroraError as error:
            reply = {"error": str(error)}
        self.send(reply | {"ticket": request["ticket"]})
