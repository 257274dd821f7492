"""Following long work, and what every page asks about the panel as a whole."""

from contextlib import suppress

from aurora.errors import AuroraError
from autograder.panel.frame import worded
from autograder.panel.replies import Json, NotFoundError, Page, Reply
from autograder.panel.screens.inbox import held
from autograder.panel.visit import Visit
from autograder.panel.wording import cause


def show(visit: Visit, id: str) -> Reply:
    if not (job := visit.panel.jobs.get(id)):
        raise NotFoundError(
            "O painel foi reaberto depois deste trabalho. O que ele concluiu está guardado; "
            "se ficou pela metade, repita-o."
        )
    if isinstance(job.outcome, Exception):
        return Page("progress.html", job=job, message=worded(visit, cause(job.outcome)))
    return job.outcome or Page("progress.html", job=job, message="")


def state(visit: Visit) -> Json:
    """Counting the holds takes the whole class, so pages ask for it once they are on screen."""
    panel = visit.panel
    running = [job for job in [*panel.jobs.values()] if job.outcome is None]
    with suppress(AuroraError):
        panel.waiting = panel.waiting if running else len(held(visit, visit.term))
    status = "Atualizando os relatórios…" if panel.lagging else ""
    if panel.fault:
        status = f"Os relatórios estão desatualizados. {worded(visit, cause(panel.fault))}"
    jobs = [
        {"id": job.id, "title": job.title, "stage": job.stage, "done": job.done, "total": job.total}
        for job in running
    ]
    return {"waiting": panel.waiting, "status": status, "lagging": panel.lagging, "jobs": jobs}
