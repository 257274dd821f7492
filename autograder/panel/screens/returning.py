"""The exports: what each holds, who still waits, and the files themselves."""

from pathlib import Path

from autograder.desk import lag
from autograder.desk.deciding import RefusedError
from autograder.desk.exporting import FORMATS, export
from autograder.panel import uploads
from autograder.panel.replies import Download, Go, NotFoundError, Page, link
from autograder.panel.screens import handing
from autograder.panel.state import Job
from autograder.panel.visit import GARBLED, Visit
from autograder.reports.decisions import FORMATS as DESTINATIONS
from autograder.rules.tasks import FINAL

_OFFERED = ("reports", handing.FOLDER)


def show(visit: Visit) -> Page:
    term = visit.term
    if not term.begun:
        return Page("returning.html", term=term, task=None)
    task = None if visit.get("tarefa") in ("", FINAL) else visit.task()
    if task:
        waiting = [(standing.person, standing.held) for standing in term.held(task)]
        ready = sum(s.grade is not None and s.has_work for s in term.results(task).by_person)
    else:
        finals = [term.final(person) for person in term.students]
        waiting = [(final.person, list(final.held)) for final in finals if final.held]
        ready = sum(final.grade is not None for final in finals)
    name = task.name if task else FINAL
    outdated = list(lag.outdated(visit.desk.settings, term, name))
    latest = {file: one for one in term.facts.releases if one.task == name for file in one.files}
    earlier = [
        (file, release, release in outdated)
        for file, release in reversed(latest.items())
        if release.given and _offered(visit.desk.root, file)
    ]
    return Page(
        "returning.html",
        term=term,
        task=task,
        waiting=waiting,
        ready=ready,
        earlier=earlier,
        destinations=DESTINATIONS,
    )


def make(visit: Visit) -> Go:
    desk, format = visit.desk, visit.get("formato")
    if format not in (*FORMATS, FINAL):
        raise RefusedError(GARBLED)
    task = None if format == FINAL else visit.task()
    sheets = uploads.files_in(desk.root, visit.get("lote")) if visit.get("lote") else []
    back = link("/devolver", tarefa=task and task.name)

    def work(job: Job) -> Page:
        exported = export(
            desk,
            format,
            task=task.name if task else None,
            worksheet=sheets[0] if sheets else None,
            column=visit.get("coluna") or None,
            key=visit.panel.key or bool(visit.get("gabarito")),
            classroom=visit.get("turma") or None,
            progress=job.progress,
        )
        files = [path.relative_to(desk.root).as_posix() for path in exported.paths]
        return Page("returned.html", task=task, exported=exported, files=files, back=back)

    return visit.panel.start("Gerando os arquivos", back, work)


def download(visit: Visit) -> Download:
    """Back may lead to a link made before a decision. What it would give is refused."""
    name, term = visit.get("arquivo"), visit.term
    if not (path := _offered(visit.desk.root, name)):
        raise NotFoundError("Este arquivo não existe mais. Gere-o de novo.")
    for task in {release.task for release in term.facts.releases if name in release.files}:
        latest = next(one for one in reversed(term.facts.releases) if name in one.files)
        if latest in lag.outdated(visit.desk.settings, term, task):
            raise RefusedError("As notas mudaram depois deste arquivo. Gere-o de novo em Devolver.")
    return Download(path)


def _offered(root: Path, name: str) -> Path | None:
    path = (root / name.replace("\0", "")[:250]).resolve()
    inside = any(path.is_relative_to((root / folder).resolve()) for folder in _OFFERED)
    return path if inside and path.is_file() else None
