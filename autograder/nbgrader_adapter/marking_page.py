"""Our marking page, for a formgrader that runs in the teacher's own Jupyter."""

from pathlib import Path

from traitlets.config import Config

from aurora import look
from autograder.grading.reports.pages import REVIEW_TEMPLATES, TEMPLATES


def formgrader_page() -> Config:
    """Choose the grading page that escapes names and answers, and loads nothing from the web."""
    folders = REVIEW_TEMPLATES, REVIEW_TEMPLATES.with_name("static"), TEMPLATES
    c = Config()
    c.HTMLExporter.template_name = "aurora-formgrade"
    c.HTMLExporter.extra_template_basedirs = [str(REVIEW_TEMPLATES)]
    c.HTMLExporter.extra_template_paths = [*map(str, folders), str(Path(look.__file__).parent)]
    return c
