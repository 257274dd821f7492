"""The widgets. Their behaviour is in `static/`, so answering and saving need no live kernel."""

from aurora.widgets.exercise import ExerciseWidget
from aurora.widgets.explorer import ExplorerWidget, explorer_widget

__all__ = ["ExerciseWidget", "ExplorerWidget", "explorer_widget"]
