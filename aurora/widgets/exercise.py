"""The widget for a graded exercise, of any kind."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import anywidget
import traitlets

from aurora import cells
from aurora.cells import Value
from aurora.errors import AuroraError
from aurora.exercises import Exercise, Kind
from aurora.widgets import assets, forms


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
        shown = asdict(spec) | {
            "format": cells.FORMAT,
            "checkable": bool(checker),
            "damage": damage,
        }
        if spec.kind in (Kind.REGISTER, Kind.SIMULATION):
            shown["fields"] = forms.register_fields()
        if spec.kind is Kind.SIMULATION:
            shown["console"] = forms.console(spec.scenario)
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
