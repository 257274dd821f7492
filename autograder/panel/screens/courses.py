"""Creating a course, opening one, trying the demo, and starting next term."""

import re
from pathlib import Path

import tomlkit

from autograder.demo.term import graded_demo
from autograder.desk.deciding import RefusedError
from autograder.editions.init import init_course
from autograder.editions.next_term import start_next_term
from autograder.facts.names import tidy
from autograder.files import DEVICES, course_files, write_whole
from autograder.panel.replies import Go, Page
from autograder.panel.state import Job, Panel, is_course
from autograder.panel.visit import Visit

DEMO = "demonstracao"


def show(visit: Visit) -> Page:
    panel = visit.panel
    found = {path.parents[1] for path in panel.home.glob("[!.]*/content/course.toml")}
    found |= {visit.opened.root} if visit.opened else set()
    return Page(
        "courses.html", courses=sorted(filter(is_course, found)), here_itself=_is_free(panel)
    )


def create(visit: Visit) -> Go:
    panel = visit.panel
    folder = panel.folder if _is_free(panel) else _new_folder(visit)
    init_course(folder, empty=(empty := visit.get("conteudo") == "vazio"))
    if empty:
        about = tomlkit.parse((path := folder / "content" / "course.toml").read_bytes())
        name = " ".join(visit.get("nome").split())[:80] or folder.name
        about.update(name=name, title=name)
        about.setdefault("assignments", {})["atividade"] = "Perguntas"
        write_whole(path, about.as_string())
    panel.open(folder)
    return Go("/inicio?aviso=criado")


def open_one(visit: Visit) -> Go:
    folder = visit.panel.home / Path(visit.get("pasta").strip('"').replace("\0", "")).expanduser()
    if not is_course(folder):
        raise RefusedError(
            f"Não há um curso seu em {folder}. Indique a pasta que tem o arquivo avaliacao.toml."
        )
    visit.panel.open(folder)
    return Go("/inicio")


def demo(visit: Visit) -> Go:
    panel = visit.panel
    folder = panel.home / DEMO

    def work(job: Job) -> Go:
        if not (folder / "gradebook.db").exists():
            job.progress("Inventando uma turma")
            graded_demo(folder, progress=job.progress)
        panel.open(folder)
        return Go("/inicio")

    return panel.start("Preparando a turma de exemplo", "/cursos", work)


def next_term(visit: Visit) -> Go:
    last, folder = visit.desk.course, _new_folder(visit)

    def work(job: Job) -> Page:
        job.progress("Copiando as perguntas e as regras")
        warnings = start_next_term(last, folder)
        visit.panel.open(folder)
        return Page("next-term.html", warnings=warnings, last=last.root)

    return visit.panel.start("Começando o próximo semestre", "/cursos", work)


def _is_free(panel: Panel) -> bool:
    """Tell whether the command named a folder that is waiting for its course."""
    return panel.named and all(path.name == DEMO for path in panel.folder.glob("[!.]*"))


def _new_folder(visit: Visit) -> Path:
    """Keep the name as it was typed, less what a folder's can't have."""
    name = re.sub(r"[^\w ()–-]+", "-", tidy(visit.get("nome")))[:60].strip(" -_")
    if not re.search(r"\w", name) or DEVICES.fullmatch(name) or name.lower() == DEMO:
        raise RefusedError("Dê ao curso um nome com letras ou números, como “Turma 2027-1”.")
    folder = visit.panel.home / name
    if folder.is_file() or (folder.is_dir() and course_files(folder)):
        raise RefusedError(f"Já existe a pasta “{name}”. Abra-a, ou escolha outro nome.")
    return folder
