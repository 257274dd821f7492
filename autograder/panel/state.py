"""What the panel holds between requests: the open course, long work, and files to rewrite."""

import asyncio
import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from aurora.errors import AuroraError
from autograder.course import Course, bundled
from autograder.desk import lag
from autograder.desk.desk import Desk
from autograder.desk.publishing import publish
from autograder.gradebook import database
from autograder.marking.term import Term
from autograder.panel.replies import Go, Page

PAUSE = 3  # seconds with no decision before the files are rewritten
BETWEEN_BACKUPS = 15 * 60  # only six are kept, and one at each pause would push out the useful ones


def is_course(folder: Path) -> bool:
    """The project's own folder has the course to copy, and is no place for a class."""
    made = Course(folder).has_source or (folder / "content" / "course.toml").is_file()
    return made and folder.resolve() != bundled()


@dataclass
class Job:
    """Long work. It ends in a page to show or to go to, or else in an error."""

    title: str
    back: str
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    stage: str = "Aguardando a vez"
    done: int = 0
    total: int | None = None
    outcome: Page | Go | Exception | None = None

    def progress(self, stage: str, done: int = 0, total: int | None = None) -> None:
        self.stage, self.done, self.total = stage, done, total


class Panel:
    """`folder` is where it was started, and `wanted` names the tasks that the inbox keeps to."""

    def __init__(self, folder: Path | None, *, key: bool = False) -> None:
        self.folder, self.named, self.key = (folder or Path()).resolve(), folder is not None, key
        self.desk: Desk | None = None
        self.wanted: list[str] = []
        self.jobs: dict[str, Job] = {}
        self.standby: tuple[Desk, Term] | None = None  # what pages show while a class is graded
        self.waiting = 0  # the holds, as last counted
        self.lagging = False
        self.fault: Exception | None = None  # why the files couldn't be rewritten
        self.authoring = threading.Lock()
        self.saving = asyncio.Lock()  # marks, comments and verdicts go in the order they came
        self.scratch = TemporaryDirectory(prefix="aurora-", ignore_cleanup_errors=True)
        self._worker = ThreadPoolExecutor(1)
        self._timers: dict[Path, threading.Timer] = {}
        self._timing = threading.Lock()
        self._backed_up: dict[Path, float] = {}

    @property
    def home(self) -> Path:
        """The folder in which courses are looked for, and new ones made."""
        return self.folder.parent if is_course(self.folder) else self.folder

    def open(self, root: Path) -> Desk:
        self.desk = desk = Desk(root.resolve() if root.is_dir() else root)
        self.wanted, self.waiting, self.fault = [], 0, None
        if any(root.glob(f"reports/*/{lag.FILE}")):
            self.changed(desk)
        return desk

    def start(self, title: str, back: str, work: Callable[[Job], Page | Go]) -> Go:
        """Queue long work, and lead to the page that follows it."""

        def run() -> None:
            job.progress("Começando")
            try:
                outcome: Page | Go | Exception = work(job)
            except Exception as error:  # its page words it
                outcome = error
            self.standby, job.outcome = None, outcome

        job = Job(title, back)
        self.jobs[job.id] = job
        self._worker.submit(run)
        return Go(f"/andamento/{job.id}")

    def changed(self, desk: Desk) -> None:
        """Rewrite the files once the teacher pauses. Until then a note beside them says so."""
        self.standby = None
        if not any(desk.root.glob("reports/*")):
            return
        with self._timing:
            if earlier := self._timers.get(desk.root):
                earlier.cancel()
            timer = threading.Timer(PAUSE, lambda: self._worker.submit(self._refresh, desk, timer))
            timer.daemon, self.lagging, self._timers[desk.root] = True, True, timer
            timer.start()

    def close(self) -> None:
        """Finish the work under way, and leave every file up to date."""
        with self._timing:
            for timer in self._timers.values():
                timer.cancel()
        self._worker.shutdown()
        self.scratch.cleanup()
        desks = {root: Desk(root) for root in self._timers}
        desks |= {self.desk.root: self.desk} if self.desk else {}
        for desk in filter(_has_grades, desks.values()):
            with desk.running():
                publish(desk, self.key)

    def _refresh(self, desk: Desk, timer: threading.Timer) -> None:
        try:
            if _has_grades(desk):
                due = time.time() - self._backed_up.get(desk.root, 0) > BETWEEN_BACKUPS
                with desk.running() if due else database.locked(desk.settings):
                    publish(desk, self.key)
                self._backed_up |= {desk.root: time.time()} if due else {}
            self.fault = None
        except (AuroraError, OSError) as error:
            self.fault = error
        finally:
            self.lagging = self._timers[desk.root] is not timer


def _has_grades(desk: Desk) -> bool:
    return Course(desk.root).has_source and database.exists(desk.settings)
