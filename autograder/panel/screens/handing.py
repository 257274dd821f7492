"""Each task as students get it: Moodle's package, a site, or notebooks."""

import shutil
from pathlib import Path
from urllib.parse import quote

from autograder.course import Course
from autograder.desk.deciding import RefusedError
from autograder.editions.handout import hand_out_zip
from autograder.editions.site.build import build_site
from autograder.files import write_whole
from autograder.gradebook import draws
from autograder.panel.replies import Go, Page
from autograder.panel.screens.rules import step_titles
from autograder.panel.state import Job
from autograder.panel.visit import GARBLED, Visit

FOLDER = "distribuir"

_FORMS = ("moodle", "site", "cadernos", "previa")


def show(visit: Visit) -> Page:
    tasks = visit.term.tasks
    steps = {name: step_titles(visit.course, name) for name in {t.assignment for t in tasks}}
    return Page("handing.html", tasks=tasks, steps=steps)


def make(visit: Visit) -> Go:
    task, form, root = visit.task(), visit.get("forma"), visit.desk.root
    if form not in _FORMS:
        raise RefusedError(GARBLED)
    target, place = root / FOLDER / f"{task.name}-{form}.zip", f"{visit.stamp}-{task.name}"
    site = Path(visit.panel.scratch.name, place)

    def work(job: Job) -> Page:
        job.progress("Gerando os cadernos")
        target.parent.mkdir(exist_ok=True)
        with visit.panel.authoring:
            draws.remember(Course(root))
            if form == "cadernos":
                write_whole(target, hand_out_zip(Course(root), task))
            else:
                scorm = form == "moodle"
                where = target if scorm else site
                build_site(
                    where, root, graded=True, scorm=scorm, task=task.name, announce=job.progress
                )
        if form == "site":
            shutil.make_archive(str(target.with_suffix("")), "zip", site)
        file = target.relative_to(root).as_posix()
        return Page("handed.html", task=task, way=form, file=file, site=f"/previa/{quote(place)}/")

    return visit.panel.start(f"Preparando “{task.title}”", "/distribuir", work)
