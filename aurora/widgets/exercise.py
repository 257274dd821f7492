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
    """Shows an exercise, and answers its form's questions and, with a `checker`, "Conferir"."""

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
        self._esm = assets.exercise_script(spec.kind)
        super().__init__(exercise=shown, value=value)
        self._spec, self._checker = spec, checker
        self.on_msg(self._reply)

    def __repr__(self) -> str:
        return f"Exercício: {self.exercise['title']}. Abra o caderno pelo curso para responder."

    def _reply(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        if "ticket" not in request:
            return
        try:
            if "question" in request:
                respond = kinds.module(self._spec.kind).respond
                reply = respond(self._spec, request["question"], studying=bool(self._checker))
            elif self._checker:
                reply = self._checker(request.get("answer"))
            else:
                return
        except AuroraError as error:
            reply = {"error": str(error)}
        self.send(reply | {"ticket": request["ticket"]})
