"""A course's `nbgrader_config.py`, which says where things are and what lateness costs."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from nbgrader.coursedir import CourseDirectory
from sqlalchemy import URL, make_url
from traitlets import TraitError
from traitlets.config.loader import Config, PyFileConfigLoader

from aurora.errors import AuroraError
from autograder.course import Course


@dataclass(frozen=True)
class Settings:
    course: Course
    config: Config

    @classmethod
    def load(cls, course: Course) -> "Settings":
        path = course.root.resolve() / "nbgrader_config.py"
        try:
            config = PyFileConfigLoader(str(path)).load_config() if path.is_file() else Config()
        except Exception as error:  # the file is the teacher's own Python
            raise AuroraError(f"Há um erro em {path}: {error}") from None
        return cls(course, config)

    def late_penalty(self, key: str, score: float, seconds: float) -> float | None:
        """Ask the `LateSubmissionPlugin` that the file names."""
        penalty: float | None = self._plugin.late_submission_penalty(key, score, seconds)
        return penalty

    @cached_property
    def _plugin(self) -> Any:
        from nbgrader.preprocessors import AssignLatePenalties

        try:
            (assigner := AssignLatePenalties(config=self.config)).init_plugin()
        except (ImportError, TraitError) as error:
            raise AuroraError(
                f"A regra de atraso em nbgrader_config.py não vale: {error}"
            ) from None
        return assigner.plugin_inst

    @cached_property
    def _folders(self) -> CourseDirectory:
        return CourseDirectory(config=self.config, root=str(self.course.root.resolve()))

    @property
    def course_id(self) -> str:
        return str(self._folders.course_id)

    @property
    def database(self) -> URL:
        if url := self.config.CourseDirectory.get("db_url"):
            return make_url(url)
        return URL.create("sqlite", database=str(self.course.root.resolve() / "gradebook.db"))

    def autograded(self, key: str, task: str) -> Path:
        return Path(self._folders.format_path(self._folders.autograded_directory, key, task))

    def feedback(self, key: str, task: str) -> Path:
        return Path(self._folders.format_path(self._folders.feedback_directory, key, task))

    def reports(self, task: str) -> Path:
        return self.course.root / "reports" / task
