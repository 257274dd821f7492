"""Three students' term inside an LMS: anything with `launch(page, login)` and `upload(package)`."""

from playwright.sync_api import expect

from aurora import kinds
from aurora.catalog import shipped
from autograder.course import Course, bundled
from tests.browser.driver import answer, widget
from tests.browser.test_shell_home import hand_in

COURSE = Course(bundled())
QUESTIONS = [q for name in COURSE.assignments() for q in COURSE.assignment(name).questions]
LESSONS = [q.exercise for q in COURSE.assignment("agentes").questions]
PLANTAO = ["turnos", "contrato"]
FETCHED = "performance.getEntries().some(({ name }) => name.endsWith('01_turnos.ipynb.json'))"
MISTAKES = {
    "ana": {},
    "joao": {"execucao": "executada"},
    "ana2": {"ciclo": ["verificar", "propor", "registrar", "executar", "observar"]},
}


def answers_of(login):
    def right(question):
        exercise = shipped().exercise(question.exercise)
        solved = getattr(kinds.module(exercise.kind), "solved", None)
        return solved(exercise, login) if solved else question.reference

    return {question.exercise: right(question) for question in QUESTIONS} | MISTAKES[login]


def go_home(frame):
    if frame.locator("#home").is_hidden():
        frame.get_by_role("link", name="← Início").tap()
    frame.wait_for_selector("[data-ready]")


def open_at(frame, exercise):
    if not widget(frame, exercise).count():
        go_home(frame)
        notebook = next(q.notebook for q in QUESTIONS if q.exercise == exercise)
        frame.locator(f'.lessons a[href*="{notebook}"]').tap()
    return widget(frame, exercise)


def enter(frame, exercise, value):
    open_at(frame, exercise)
    answer(frame, exercise, value, "touch")


def restore(frame, answers):
    go_home(frame)
    file = {"name": "entrega.ipynb", "mimeType": "text/plain", "buffer": hand_in(answers).encode()}
    frame.locator("#restore-file").set_input_files(file)
    frame.get_by_role("button", name="É meu").tap()
    expect(frame.locator("#restore-status")).to_contain_text("Respostas restauradas")


def status(frame):
    return frame.locator(".course-sent:visible")


def wait_sent(frame):
    expect(status(frame)).to_have_text("✓ Salvo no Moodle")


def tally(frame):
    go_home(frame)
    return frame.locator("[data-assignment=agentes] .tally")


def play(lms, new_phone, corrected, by_hand):
    """`by_hand` has the exercises that each student taps in. The rest come from a file."""
    keys = {login: answers_of(login) for login in MISTAKES}

    def work(frame, login, exercises):
        answers = keys[login]
        tapped = [name for name in exercises if name in by_hand[login]]
        for exercise in tapped:
            enter(frame, exercise, answers[exercise])
        if rest := {name: answers[name] for name in exercises if name not in tapped}:
            restore(frame, rest)

    # Ana changes browser, and then answers once more in the tab that she left open.
    first = lms.launch(new_phone(), "ana")
    expect(first.locator("#who")).to_have_text("Respostas de Ana Exemplo")
    expect(first.get_by_label("Nome completo")).to_be_hidden()
    work(first, "ana", LESSONS[1:3])
    wait_sent(first)
    second = lms.launch(new_phone(), "ana")
    expect(tally(second)).to_contain_text("2 de 11")
    work(second, "ana", LESSONS[3:] + PLANTAO)
    wait_sent(second)
    second.page.context.close()
    work(first, "ana", LESSONS[:1])
    wait_sent(first)
    expect(tally(first)).to_contain_text("11 de 11")
    first.page.context.close()

    # João loses the connection, and leaves. The other Ana takes his browser.
    shared = new_phone()
    frame = lms.launch(shared, "joao")
    work(frame, "joao", LESSONS[:1])
    wait_sent(frame)
    frame.wait_for_function(FETCHED)
    shared.context.set_offline(True)
    work(frame, "joao", LESSONS[1:])
    expect(status(frame)).to_contain_text("Falta enviar")
    shared.goto("about:blank")
    shared.context.set_offline(False)
    frame = lms.launch(shared, "ana2")
    expect(tally(frame)).to_contain_text("0 de 11")
    work(frame, "ana2", LESSONS + PLANTAO)
    wait_sent(frame)

    lms.upload(corrected)
    frame = lms.launch(shared, "joao")
    expect(frame.locator(".lessons").first).to_contain_text("Corrigido")
    expect(tally(frame)).to_contain_text("11 de 11")
    work(frame, "joao", PLANTAO)
    wait_sent(frame)
    shared.context.close()
    frame = lms.launch(new_phone(), "ana2")
    expect(tally(frame)).to_contain_text("11 de 11")
    wait_sent(frame)
