"""The whole course: hand-out, answers in Chromium, nbgrader's exchange, and the grade."""

import os

import pytest
from playwright.sync_api import expect

from autograder.course import Course
from autograder.editions.init import init_course
from tests.browser.driver import answer, serve, wait_live, widget
from tests.nbgrading import nbgrader, scores


def reload(page):
    page.reload()


def menu(item):
    def choose(page):
        page.locator("[data-exercise]").evaluate_all("all => all.forEach((w) => (w.id = 'old'))")
        page.get_by_text("Mais opções").click()
        page.get_by_role("button", name=item).click()
        expect(page.locator("#old")).to_have_count(0)

    return choose


# What happens to the student right after answering an exercise.
MISHAPS = {
    "classificacao": reload,
    "ciclo": menu("Reiniciar os exercícios"),
    "execucao": menu("Limpar as saídas"),
    "registro": menu("Executar tudo"),
    "simulacao": reload,
    "registro_corrigido": menu("Executar tudo"),
    "correcao": reload,
}


def with_mistakes(right):
    """A second student's answers, and the points that course rules give each of them."""
    first, second, *_ = right["permissoes"]
    guide = next(item for item in right["permissoes"] if "consult" in item)
    other = second if guide == first else first
    propose, check, *rest = right["ciclo"]
    blocked = {
        "acao_proposta": "acessar contas",
        "permissao": "proibida",
        "aprovacao": "não avaliada",
        "acao_executada": "não executada",
        "evidencia": "Nenhuma execução ocorreu; o controlador não realizou a ação.",
        "decisao": "não executar",
        "estado": "encerrado: fora do escopo",
    }
    return {
        "permissoes": (right["permissoes"] | {other: right["permissoes"][guide]}, 6),
        "ciclo": ([check, propose, *rest], 3),
        "execucao": ("executada", 0),
        "registro": (right["registro"] | {"estado": "encerrado: conclusão"}, 6),
        "simulacao": ([blocked], 5),
        "relato": ("Encerrado: conclusão.", 0),
    }


@pytest.mark.skipif(os.name == "nt", reason="nbgrader's exchange doesn't run on Windows")
def test_two_students_answer_hand_in_and_are_graded(page, tmp_path, references):
    course, exchange, home = (tmp_path / name for name in ("curso", "exchange", "home"))
    init_course(course)
    exchange.mkdir()
    shared = [
        "--course=aurora",
        f"--Exchange.root={exchange}",
        f"--Exchange.cache={tmp_path / 'cache'}",
    ]
    nbgrader(course, "generate_assignment", "agentes", "--force")
    nbgrader(course, "release_assignment", "agentes", *shared)

    questions = Course(course).assignment("agentes").questions
    mistakes = with_mistakes(references)
    students = {
        "ana": {question.exercise: question.reference for question in questions},
        "beto": {exercise: given for exercise, (given, _) in mistakes.items()},
    }
    assert len(students["ana"]) == 11
    for student in students:
        (home / student).mkdir(parents=True)
        nbgrader(home / student, "fetch_assignment", "agentes", *shared)

    for student, answers in students.items():
        with serve(home / student) as server:
            for question in (q for q in questions if q.exercise in answers):
                if not page.url.split("?")[0].endswith(f"{question.notebook}.ipynb"):
                    server.open(page, f"agentes/{question.notebook}.ipynb")
                expect(widget(page, question.exercise).get_by_text("Conferir")).to_have_count(0)
                answer(page, question.exercise, answers[question.exercise])
                if student == "ana" and question.exercise in MISHAPS:
                    MISHAPS[question.exercise](page)
                    wait_live(page)
                    expect(widget(page, question.exercise)).to_contain_text("✓ Salvo")
            page.goto("about:blank")
        nbgrader(home / student, "submit", "agentes", *shared)
        # The exchange names a submission after the account, and both students share this one.
        nbgrader(course, "collect", "agentes", *shared)
        (collected,) = set((course / "submitted").iterdir()) - {course / "submitted/ana"}
        collected.rename(course / "submitted" / student)
        for handed_in in (exchange / "aurora/inbound").iterdir():
            handed_in.rename(tmp_path / handed_in.name)

    nbgrader(course, "autograde", "agentes")
    assert sum(scores(course, "ana").values()) == 100
    expected = {exercise: points for exercise, (_, points) in mistakes.items()}
    assert scores(course, "beto") == dict.fromkeys(students["ana"], 0) | expected
    assert sum(expected.values()) == 20
