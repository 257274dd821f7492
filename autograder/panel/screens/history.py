"""Going back: every decision and edit with its undo, and the gradebook's backups."""

import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from aurora.errors import AuroraError
from autograder.desk import lag, restoring
from autograder.desk.deciding import RefusedError, StaleError
from autograder.facts.decisions import Decision, Undo, standing_decisions
from autograder.marking.term import Term
from autograder.panel import edits
from autograder.panel.edits import Edit
from autograder.panel.replies import Go, Page
from autograder.panel.state import Job
from autograder.panel.visit import NoQuestionsError, Visit
from autograder.reports.decisions import described

PAGE = 40


@dataclass(frozen=True)
class Told:
    """`undo` is the address that takes it back, or that brings it back once it is `undone`."""

    time: float
    text: str
    undo: str = ""
    undone: bool = False


def show(visit: Visit) -> Page:
    page = visit.paged(lines(visit), PAGE)
    return Page("history.html", page=page, events=[told(visit, line) for line in page.rows])


def lines(visit: Visit) -> list[Decision | Edit]:
    """List what the teacher did, the newest first."""
    found: list[Decision | Edit] = [*edits.listed(visit.course.root)]
    with suppress(NoQuestionsError):
        found += [one for one in visit.term.facts.decisions if not isinstance(one.acts[0], Undo)]
    return sorted(found, key=lambda line: -line.time)


def told(visit: Visit, line: Decision | Edit) -> Told:
    if isinstance(line, Edit):
        return Told(line.time, line.what, f"/desfazer?edicao={line.number}")
    text = visit.names.veiled(described(line, visit.term))
    return decided(undoers(visit.term), line.serial, line.time, text)


def undoers(term: Term) -> dict[int, int]:
    """Give, by each undone decision's serial, that of the undo."""
    return {
        act.serial: decision.serial
        for decision in standing_decisions(term.facts.decisions)
        for act in decision.acts[:1]
        if isinstance(act, Undo)
    }


def decided(undone: dict[int, int], serial: int, time: float, text: str) -> Told:
    return Told(time, text, f"/desfazer?decisao={undone.get(serial, serial)}", serial in undone)


def last_standing(term: Term, fits: Callable[[Decision], bool] = bool) -> Decision | None:
    """Find what Z takes back."""
    standing = reversed(standing_decisions(term.facts.decisions))
    return next((d for d in standing if not isinstance(d.acts[0], Undo) and fits(d)), None)


def undo(visit: Visit) -> Go:
    if number := visit.whole("edicao"):
        before = _orphans(visit)

        def check() -> None:
            if _orphans(visit) - before:
                raise RefusedError(
                    "Essa tarefa já tem entregas. Para que não conte, dê a ela peso 0."
                )

        return edited(visit, lambda: edits.undo(visit.course.root, number, check))
    if decision := visit.desk.undo(visit.whole("decisao")):
        visit.panel.changed(visit.desk)
    return visit.after(decision)


def _orphans(visit: Visit) -> set[str]:
    with suppress(AuroraError):
        return {*visit.desk.term().orphans}
    return set()


def edit(visit: Visit, what: str, apply: Callable[[], Sequence[str]]) -> Go:
    """Change the rules or the questions, one change at a time and so that it can be undone."""
    return edited(visit, lambda: edits.change(visit.course.root, what, apply))


def edited(visit: Visit, change: Callable[[], Edit | None]) -> Go:
    with visit.panel.authoring:
        with suppress(AuroraError):  # rules that can't be read may be just what is being mended
            lag.announce(visit.desk.settings, visit.desk.term())
            visit.panel.changed(visit.desk)
        made = change()
    if visit.opened:
        visit.panel.changed(visit.opened)
    return visit.back(editado=made.number) if made else visit.back(aviso="igual")


def backups(visit: Visit) -> Page:
    return Page("backups.html", backups=restoring.listed(visit.desk))


def restore(visit: Visit) -> Go:
    """With `visto`, it is an upload being undone, which must take no later work with it."""
    desk = visit.desk
    found = [one for one in restoring.listed(desk) if one.path.name == visit.get("copia")]
    if not found:
        raise StaleError("Esta cópia já deu lugar a outra mais nova. Veja as que há agora.")
    if visit.get("visto") and visit.get("visto") != progress_of(visit.term):
        raise StaleError(
            "Houve decisões, entregas ou exportações depois disso, que se perderiam. Se quiser "
            "mesmo voltar, escolha uma cópia em Cópias de segurança."
        )

    def work(job: Job) -> Go:
        job.progress("Refazendo os relatórios")
        # Backing up what is there now may push the chosen backup out.
        chosen = found[0].path.with_name(".escolhida.db")
        shutil.copyfile(found[0].path, chosen)
        with suppress(AuroraError), desk.running():  # a damaged gradebook is only set aside
            pass
        restoring.restore(desk, chosen)
        chosen.unlink()
        return Go("/copias?aviso=restaurado")

    return visit.panel.start("Voltando à cópia de segurança", "/copias", work)


def progress_of(term: Term) -> str:
    facts = term.facts
    kept = (facts.decisions, facts.attempts, facts.releases, facts.roster, facts.worksheets)
    return "-".join(str(len(some)) for some in kept)
