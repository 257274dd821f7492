"""An export from end to end: what it needs, where its files go, and the record of what left."""

import hashlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from aurora.errors import AuroraError
from autograder.desk import choosing, lag
from autograder.desk.desk import Desk
from autograder.desk.publishing import Progress, publish, quietly
from autograder.desk.receiving import course_warnings, with_worksheet
from autograder.exports import canvas, comments, final, grade_import, moodle, office, placing, plain
from autograder.exports.common import Export, Request
from autograder.facts.attempts import Origin
from autograder.facts.names import class_key
from autograder.facts.releases import Release
from autograder.intake import downloads
from autograder.marking.term import Term, mark_term
from autograder.people.person import Person
from autograder.reports.files import write
from autograder.reports.writing import GRADES, REPORT
from autograder.rules.tasks import FINAL, Task

FORMATS = {
    "moodle": moodle.export,
    "gradebook": grade_import.export,
    "canvas": canvas.export,
    "xlsx": office.export,
    "csv": plain.csv,
    "feedback": plain.feedback,
    "report": plain.report,
}


@dataclass(frozen=True)
class Exported:
    """`paths` has the main file first. `waiting` counts those whose grade was held."""

    paths: tuple[Path, ...]
    notices: tuple[str, ...]
    waiting: int


def export(
    desk: Desk,
    format: str,
    *,
    task: str | None = None,
    assignment: str | None = None,
    worksheet: Path | None = None,
    column: str | None = None,
    out: Path | None = None,
    key: bool = False,
    classroom: str | None = None,
    progress: Progress = quietly,
) -> Exported:
    """Export from the course as it now is, in one of `FORMATS` or as `FINAL`."""
    if (worksheet or column) and format not in ("moodle", "canvas"):
        raise AuroraError("--worksheet e --column só valem para moodle e canvas.")
    if format == FINAL and (task or assignment):
        raise AuroraError("A nota final reúne todas as tarefas. Tire --task e --assignment.")
    if not (term := desk.term()).begun:
        raise choosing.nothing_graded(desk)
    if format == FINAL and not any(one.weight for one in term.counted):
        raise AuroraError(
            "Não há nota final, porque todas as tarefas têm peso 0. Dê peso a alguma em Regras, no "
            "painel, ou em weight, no avaliacao.toml."
        )
    _check_class(term, classroom)
    with desk.running():
        if format == FINAL:
            term, name = publish(desk, key, progress), FINAL
            people = [p for p in term.students if _is_in(p, classroom)]
            made = final.export(term, finals := [term.final(person) for person in people])
            waiting = sum(bool(one.held) for one in finals)
        else:
            among = choosing.wanted(term := desk.term(), task, assignment)
            chosen = _task(desk, term, format, among, worksheet, column, classroom)
            term, name = publish(desk, key, progress), chosen.name
            made = FORMATS[format](_request(term, chosen, worksheet, column, key, classroom))
            people = [standing.person for standing in made.covered]
            waiting = sum(bool(standing.holds) for standing in made.covered)
        release = _release(term, name, format, classroom or "", made, people)
        paths = _targets(desk, term, release, made, out, worksheet)
        _write(desk, term, release, dict(zip(paths, made.files.values(), strict=True)))
    notices = [*made.notices, *(course_warnings(term, ()) if format == FINAL else ())]
    return Exported(tuple(paths), tuple(notices), waiting)


def _task(
    desk: Desk,
    term: Term,
    format: str,
    among: Sequence[Task],
    worksheet: Path | None,
    column: str | None,
    classroom: str | None,
) -> Task:
    """Find the task. What Moodle's worksheet says is kept, once it is known to be that task's."""
    if format != "moodle" or not worksheet:
        return choosing.one_task(desk, term, among)
    seats = downloads.seats(moodle.read(worksheet, column)[0])
    task = choosing.task_of_sheet(term, seats, among, worksheet.name)
    if (facts := with_worksheet(term.facts, task.name, seats)) != term.facts:
        ahead = mark_term(facts, term.setting)
        request = _request(ahead, task, worksheet, column, False, classroom)
        placing.place(request, Origin.MOODLE, seats)  # which refuses another class's sheet
        desk.add(lambda facts: with_worksheet(facts, task.name, seats))
    return task


def _request(
    term: Term,
    task: Task,
    worksheet: Path | None,
    column: str | None,
    key: bool,
    classroom: str | None,
) -> Request:
    results = term.results(task)
    return Request(
        term, results.of_class(classroom) if classroom else results, worksheet, column, key
    )


def _is_in(person: Person, classroom: str | None) -> bool:
    return classroom is None or class_key(person.classroom) == class_key(classroom)


def _check_class(term: Term, classroom: str | None) -> None:
    known = {class_key(p.classroom): p.classroom for p in term.people if p.classroom}
    if classroom is None or class_key(classroom) in known:
        return
    if known:
        raise AuroraError(
            f"Não há a turma “{classroom}”. As turmas são: {', '.join(sorted(known.values()))}."
        )
    raise AuroraError(
        "Ninguém tem turma ainda. Ponha uma coluna “Turma” na lista e passe-a com grade --roster."
    )


def _release(
    term: Term, task: str, format: str, classroom: str, made: Export, people: Sequence[Person]
) -> Release:
    sent = {s.person.id: comments.lines(s) for s in made.covered if format == "moodle"}
    given = tuple(lag.given(term, task, person, sent.get(person.id, ())) for person in people)
    revealed = tuple(dict.fromkeys(a.id for standing in made.revealed for a in standing.attempts))
    attempts = lag.attempts(term, task)
    return Release(time.time(), task, format, classroom, made.scope, {}, given, revealed, attempts)


def _targets(
    desk: Desk, term: Term, release: Release, made: Export, out: Path | None, worksheet: Path | None
) -> list[Path]:
    """Name the files so that they replace nothing but an earlier export of the same thing."""
    label = f"-turma-{class_key(release.classroom)}" if release.classroom else ""
    names = [Path(name).with_stem(Path(name).stem + label) for name in made.files]
    home, named = desk.settings.reports(release.task), []
    if out and out.suffix and not out.is_dir():
        if out.suffix.lower() != names[0].suffix:
            raise AuroraError(
                f"Esta exportação gera um arquivo {names[0].suffix}, e não {out.name}."
            )
        named, names, out = [out], names[1:], out.parent
    if worksheet and worksheet.resolve() in [path.resolve() for path in named]:
        raise AuroraError(f"A exportação apagaria {worksheet}. Escolha outro lugar com --out.")
    folder = out or home
    if folder.resolve() == home.resolve() and release.task != FINAL:
        if [*map(str, names)] == [GRADES]:
            return [home / GRADES]
        names = [
            Path("relatorio-sem-links.html") if str(name) == REPORT else name for name in names
        ]
    endings = ("", *(f"-{n}" for n in range(2, 1000)))
    sets = ([folder / name.with_stem(name.stem + ending) for name in names] for ending in endings)
    return named + next(
        some for some in sets if all(_is_free(desk, term, release, p) for p in some)
    )


def _is_free(desk: Desk, term: Term, release: Release, path: Path) -> bool:
    if not path.exists():
        return True
    name, sum = _recorded_name(desk, path), _sum(path.read_bytes())
    for earlier in reversed(term.facts.releases):
        if earlier.files.get(name) == sum:
            same_rows = not (earlier.scope and release.scope) or {*earlier.scope} & {*release.scope}
            return earlier.task == release.task and bool(same_rows)
    return False


def _write(desk: Desk, term: Term, release: Release, files: dict[Path, str | bytes]) -> None:
    """Record the export first: feedback that may have left must count as given out."""
    contents = {path: c.encode() if isinstance(c, str) else c for path, c in files.items()}
    home = desk.settings.reports(release.task).resolve()
    if release.task == FINAL or [path.resolve() for path in files] != [home / GRADES]:
        sums = {_recorded_name(desk, path): _sum(content) for path, content in contents.items()}
        known = {(name, sum) for one in term.facts.releases for name, sum in one.files.items()}
        for path in filter(Path.is_file, files):
            if (_recorded_name(desk, path), _sum(old := path.read_bytes())) not in known and old:
                write(next(_asides(path)), old)  # the teacher's own, which `--out` asked for
        last = term.facts.releases[-1:]
        if [replace(release, files=sums, time=0)] != [replace(one, time=0) for one in last]:
            desk.release(replace(release, files=sums))
    for path, content in contents.items():
        write(path, content)
    if (now := desk.term()).facts.decisions == term.facts.decisions:
        lag.settle(desk.settings, now)


def _asides(path: Path) -> Iterator[Path]:
    names = (path.with_stem(f"{path.stem}-anterior{f'-{n}' * (n > 1)}") for n in count(1))
    return (name for name in names if not name.exists())


def _recorded_name(desk: Desk, path: Path) -> str:
    path, root = path.resolve(), desk.root.resolve()
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def _sum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
