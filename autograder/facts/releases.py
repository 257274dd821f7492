"""What was given out: grades, feedback pages, comments, and the draws of generated cases."""

from dataclasses import dataclass, field

from autograder.facts.decisions import Who


@dataclass(frozen=True)
class Given:
    """One person's part in an export. `version` is a digest of what they got, or waited for."""

    who: Who
    grade: float | None
    version: str
    comments: tuple[str, ...] = ()


@dataclass(frozen=True)
class Release:
    """One export. `scope` has the rows of the sheet that it filled, and `files` each file's digest.

    `revealed` has the attempts of those whose feedback went out. `earlier` marks what stands for
    the unrecorded exports of an earlier release.
    """

    time: float
    task: str
    format: str
    classroom: str = ""
    scope: tuple[str, ...] = ()
    files: dict[str, str] = field(default_factory=dict)
    given: tuple[Given, ...] = ()
    revealed: tuple[str, ...] = ()
    attempts: int = 0  # how many the task then had
    earlier: bool = False


@dataclass(frozen=True)
class Draw:
    """A seed that the course has dealt cases under, with the files that it dealt them from."""

    turma: str
    files: dict[str, str]
