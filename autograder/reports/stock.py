"""What a course's `nbgrader_config.py` calls, so that nbgrader's own commands use our pages."""

from pathlib import Path

from traitlets.config import Config

from aurora import look

_CONVERTERS = "autograder.desk.converters"  # nbgrader loads it only if one of them runs
_TEMPLATES = Path(__file__).parent / "templates"
_PANEL = Path(__file__).parents[1] / "panel"


def configure(c: Config) -> None:
    """Run no student's code, escape names and answers, and load nothing from the web."""
    c.Autograde.exporter_class = f"{_CONVERTERS}.Autograder"
    c.Autograde.sanitize_preprocessors = c.Autograde.autograde_preprocessors = []
    c.GenerateFeedback.exporter_class = f"{_CONVERTERS}.FeedbackWriter"
    c.GenerateFeedback.preprocessors = []
    c.GenerateFeedback.force = True  # a page that exists may be older than the teacher's marks
    folders = _PANEL / "templates", _PANEL / "static", _TEMPLATES, Path(look.__file__).parent
    c.HTMLExporter.template_name = "aurora-formgrade"
    c.HTMLExporter.extra_template_basedirs = [str(_PANEL / "templates")]
    c.HTMLExporter.extra_template_paths = [*map(str, folders)]
