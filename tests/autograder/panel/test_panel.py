"""The panel's requests, without a browser."""

import os
import re
import signal
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import quote

import pytest

from autograder.course import Course
from autograder.desk import lag
from autograder.desk.desk import Desk
from autograder.editions.init import init_course
from autograder.gradebook import database
from autograder.panel import uploads
from autograder.panel.names import ref
from autograder.panel.wording import plain
from tests.autograder import classroom as room
from tests.autograder.moodle_report import Learner, report
from tests.autograder.panel.running import Client, start

BATCH = "2027-03-10-0a"
ANA = room.moodle("Ana Silva", 7, room.hand_in("Ana Silva", "2027001", relato=room.DOUBTFUL))
BIA = room.moodle("Bia Souza", 8, room.hand_in("Bia Souza", "2027002"))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = start("teach", cwd=tmp_path_factory.mktemp("casa"))
    yield server
    server.stop()


@pytest.fixture
def course(tmp_path):
    return room.new_course(tmp_path / "curso")


@pytest.fixture
def client(server, course):
    (client := Client(server)).open(course)
    return client


def standing(course, id):
    term = Desk(course.root).term()
    return term.standing(term.begun[0], term.survey.people[id])


def take(client, files, batch=BATCH, **query):
    client.upload(batch, files, **query)
    return client.post("/receber", lote=batch)


def test_an_upload_stays_in_the_course_keeps_its_time_and_has_a_limit(client, course, server):
    names = ["../../fora.ipynb", r"..\..\fora.ipynb", "/etc/fora.ipynb", "NUL.txt", "..", "é" * 300]
    client.upload(BATCH, dict.fromkeys(names, "x"), data=1_700_000_000_000)
    kept = uploads.files_in(course.root, BATCH)
    assert [path.name for path in kept] == [*["fora.ipynb"] * 3, "_NUL.txt", "arquivo", "é" * 100]
    assert {path.stat().st_mtime for path in kept} == {1_700_000_000}
    assert client.upload("../..", {"a.zip": "x"}).status == 400
    assert [path.name for path in course.root.parent.iterdir()] == ["curso"]

    link = HTTPConnection(server.base.removeprefix("http://"), timeout=20)
    link.putrequest("PUT", f"/api/arquivo?lote={BATCH}&nome=a.zip&{server.url.partition('?')[2]}")
    link.putheader("Content-Length", uploads.LARGEST + 1)
    link.endheaders()  # and not a byte of it is sent
    refusal = link.getresponse()
    assert (refusal.status, b"limite de 1 GB" in refusal.read()) == (413, True)
    link.close()

    for name in ("gradebook.db", "reports/../avaliacao.toml", course.root / "avaliacao.toml"):
        assert client.get("/baixar", arquivo=name).status == 404
    assert client.send("POST", "/regras", b"scale=5", xsrf=False).status == 403
    assert client.send("PUT", f"/api/arquivo?lote={BATCH}", b"x", xsrf=False).status == 403
    assert client.send("GET", "/inicio", Host="escola.example").status == 403


def test_each_file_is_told_apart_a_doubtful_one_is_asked_about_and_all_is_undone(client, course):
    for title in ("Prova", "Segunda chamada"):
        client.post("/regras/tarefa", titulo=title, atividade="agentes", passo="agentes/6", peso=1)
    files = {"turma.zip": room.zipped(ANA), "b.zip": room.zipped(BIA), "cortado.zip": b"PK\3\4"}
    page = take(client, files)
    assert page.text.count("pode ser de mais de uma tarefa. De qual é?") == 2
    assert "O arquivo cortado.zip" in page.text
    assert "--" not in page.text
    asked = {"lote": BATCH, "numero": 1, "anterior": page.value("anterior")}
    page = client.post("/receber", tarefa="segunda-chamada", **asked)
    assert "Entregas de “Segunda chamada” recebido 1 entrega nova" in page.text
    assert "b.zip falta dizer a tarefa" in page.text
    assert standing(course, "2027001").task.title == "Segunda chamada"
    assert "já tem entregas" in client.post("/regras/remover", tarefa="segunda-chamada").text

    undo = {"copia": page.value("copia"), "visto": page.value("visto")}
    assert client.post("/copias", **undo | {"visto": "0"}).status == 409
    assert "voltou à cópia" in client.post("/copias", **undo).text
    assert Desk(course.root).term().people == []

    loose = room.hand_in("Caio Lima", "3") | room.hand_in("Davi Melo", "4")
    client.upload("2027-03-11-0b", loose)
    assert "2 entregas novas" in client.post("/receber", lote="2027-03-11-0b", tarefa="prova").text


def test_reports_that_are_dropped_together_are_each_read(client):
    reports = {
        f"{login}.txt": report([Learner(f"{login} Lima", login, {"agentes": {"execucao": "x"}})])
        for login in ("caio", "davi")
    }
    page = take(client, reports | room.hand_in("Eva Melo", "5"))
    assert page.text.count("recebido 1 entrega nova") == 3


def test_a_wrong_list_or_download_is_taken_out_after_an_export_and_brought_back(client, course):
    def names():
        return [person.name for person in Desk(course.root).term().people]

    old = "Nome;Matrícula\nZeca Antigo;2020001\nBia Souza;2027002"
    take(client, {"antiga.csv": old, "errado.zip": room.zipped(ANA)})
    client.post("/devolver", formato="final")
    take(client, {"certa.csv": "Nome;Matrícula\nBia Souza;2027002"}, "2027-03-11-0b")
    page = client.get("/receber")
    assert "antiga.csv Lista com 2 pessoas" in page.text
    found = re.findall(r'name="origem" value="(\w+)".*?"Tirar ([^"]+)"', page.html, re.S)
    ids = {name: id for id, name in found}
    for name in ("antiga.csv", "errado.zip", "errado.zip"):
        assert client.post("/receber/tirar", origem=ids[name]).status == 200
    assert names() == ["Bia Souza"]
    assert "errado.zip: removido das notas" in client.get("/historico").text
    client.post("/desfazer", decisao=2)
    assert names() == ["Ana Silva", "Bia Souza"]
    take(client, {"antiga.csv": old}, "2027-03-12-0c")
    assert "Zeca Antigo" in names()


def test_a_grade_on_paper_from_a_stale_page_is_refused(client, course):
    take(client, {"turma.zip": room.zipped(BIA)})
    address = f"/turma/{ref(standing(course, '2027002').person)}"
    form = {"tarefa": "agentes", "motivo": "Papel", "lancada": client.get(address).value("lancada")}
    sent = [client.post(f"{address}/nota", nota=grade, **form).status for grade in (9, 9, 5)]
    assert (sent, standing(course, "2027002").grade) == ([200, 200, 409], 9)


def test_the_rules_keep_their_comments_refuse_a_stale_form_and_are_undone(client, course):
    path, page = course.root / "avaliacao.toml", client.get("/regras")
    before = path.read_text(encoding="utf-8")
    form = dict(re.findall(r'<input name="(\w+)" value="([\d,]+)"', page.html))
    form |= {"attempts": "melhor", "visto": page.value("visto"), "canvas_deducts": "nao"}
    assert "de 0 a 100" in client.post("/regras", **form | {"percent": "150"}).text
    assert path.read_text(encoding="utf-8") == before

    saved = client.post("/regras", **form | {"percent_per_day": "7,5"})
    policy = Desk(course.root).term().setting.policy
    assert (policy.attempts, policy.late.percent_per_day) == ("melhor", 7.5)
    assert policy.late.canvas_deducts is False
    assert re.findall("#.*", path.read_text(encoding="utf-8")) == re.findall("#.*", before)
    assert client.post("/regras", **form).status == 409
    assert client.post("/regras", curso="de outra aba", **form | {"visto": ""}).status == 409
    client.post(re.search(r"/desfazer\?edicao=\d+", saved.html)[0])
    assert path.read_text(encoding="utf-8") == before


def test_broken_rules_go_back_to_the_last_saved_and_undo_drops_no_task_with_work(client, course):
    path = course.root / "avaliacao.toml"
    task = {"titulo": "Semana", "atividade": "agentes", "passo": "agentes/1", "peso": 1}
    client.post("/regras/tarefa", **task)
    saved = path.read_text(encoding="utf-8")
    room.aurora(course, "grade", room.deliver(course.root / "t.zip", ANA))
    assert "já tem entregas" in client.post("/desfazer?edicao=1").text
    assert path.read_text(encoding="utf-8") == saved

    path.write_text(broken := saved.replace("weight = 1", "weight = 40,5"), encoding="utf-8")
    assert "Voltar às últimas regras" in client.get("/inicio").text
    assert "O texto com erro ficou em" in client.post("/regras/reparar", voltar="/regras").text
    kept = path.with_name("avaliacao-com-erro.txt").read_text(encoding="utf-8")
    assert (path.read_text(encoding="utf-8"), kept) == (saved, broken)


def test_a_blank_course_gets_a_question_a_make_up_and_a_next_term(server, tmp_path):
    init_course(root := tmp_path / "Ciências", empty=True)
    (client := Client(server)).open(Course(root))
    question = {"titulo": "Por que chove?", "enunciado": "Explique.", "pontos": "2,5"}
    question |= {
        "modelo": "O sol evapora a água, que esfria e cai.",
        "criterio": ["Cita o sol", ""],
    }
    added = client.post("/perguntas/nova", **question)
    assert "Nova pergunta: “Por que chove?”" in added.text
    assert "Já há uma pergunta" in client.post("/perguntas/nova", **question).text
    tried = "/perguntas/testar/por_que_chove"
    assert client.post(tried, resposta=question["modelo"]).text.startswith("2,5 de 2,5 ✓")
    assert "iria para Pendências" in client.post(tried, resposta="Porque as nuvens furam.").text
    assert client.post("/perguntas/editar/por_que_chove", visto="antes", **question).status == 409

    task = {"atividade": "atividade", "passo": "atividade/1", "prazo": "2027-03-10"}
    client.post("/regras/tarefa", titulo="Final", peso=3, **task)
    for _ in range(2):
        client.post("/regras/recuperacao", tarefa="final-2")
    again = {"tarefa": "recuperacao-de-final", "substitui": "final-2", "teto": 6}
    client.post("/regras/tarefa", titulo="Recuperação", **task | again)
    tasks = Desk(root).term().tasks
    assert [(t.name, t.weight, t.cap, t.due.hour) for t in tasks] == [
        ("final-2", 3, None, 23),
        ("recuperacao-de-final", 0, 6, 23),
    ]
    page = client.post("/cursos/proximo", nome="Ciências 2027/2")
    assert "pronto para a nova turma" in page.text
    assert "Recuperação" in (rules := client.get("/regras").text)
    assert "Ciências 2027-2" in rules and "10/03/2027" not in rules

    client.open(Course(root))
    for number in (4, 3, 2, 1):
        client.post(f"/desfazer?edicao={number}")
    assert "Tudo começa por uma pergunta" in client.get("/inicio").text


def test_the_inbox_shows_the_evidence_and_decides_only_what_was_on_screen(client, course):
    take(client, {"turma.zip": room.zipped(ANA | BIA)})
    copies = client.get("/revisao", tipo="copy")
    assert "Igual ou quase igual ao gabarito" in copies.text
    assert re.search(
        "Ana Silva A proposta.* Bia Souza A proposta.* Gabarito A proposta", copies.text
    )
    doubt = client.get("/revisao", tipo="review")
    client.post("/revisao/nota", resposta=doubt.value("resposta"), dada=0)
    assert client.post("/revisao/nota", resposta=doubt.value("resposta"), pontos=5).status == 409

    again = room.hand_in("Ana Silva", "2027001", "2099-01-01", relato="Outro relato, bem curto.")
    loose = room.hand_in("Bia Souza", "2027002", "2099-01-01", relato="Um relato que não é dela.")
    late = room.moodle("Ana Silva", 7, again) | room.moodle("Eva Reis", 9, room.hand_in("Eva", "5"))
    room.grade(course, late, "tarde.zip", accept=())  # a command, beside the panel
    take(client, loose, "2027-03-11-0b")
    stale = client.post("/revisao/aceitar-tipo", tipo="copy", visto=copies.value("visto"))
    assert (stale.status, "copy" in standing(course, "2027001").held) == (409, True)

    changed = client.get("/revisao", tipo="changed").text
    assert re.search("Outro relato.* a que você deu 0 .*O estado final.*Manter a minha", changed)
    rival = client.get("/revisao", tipo="owner")
    assert re.search("A que vale agora: 12 de 12.*A outra: 0 de 12.*não é dela", rival.text)
    bia = f"/turma/{ref(standing(course, '2027002').person)}"
    client.post(f"{bia}/usar", tarefa="agentes", entrega=rival.value("entrega"))
    assert standing(course, "2027002").exercise("relato").answer == "Um relato que não é dela."

    for path in ("/inicio", "/turma", bia, "/historico"):
        for address in (path, *(f"/revisao?tipo={kind}" for kind in ("copy", "changed"))):
            cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in client.jar)
            page = client.send("GET", address, Cookie=f"{cookies}; aurora-nameless=1")
            assert page.status == 200
            assert not re.findall(r"\b(?:Ana|Silva|Bia|Souza|202700\d)\b", page.html), address


def test_people_are_moved_joined_and_brought_back_and_an_old_export_is_refused(client, course):
    room.grade(course, BIA | room.hand_in("Biazinha", "77"), accept=("copy",))
    bia = f"/turma/{ref(standing(course, '2027002').person)}"
    exported = client.post("/devolver", tarefa="agentes", formato="xlsx")
    file = re.search(r'/baixar\?arquivo=[^"]+', exported.html)[0]
    assert client.get(file).content.startswith(b"PK")

    assert "Não há ninguém" in client.post(f"{bia}/juntar", tarefa="agentes", pessoas="Zé").text
    client.post(f"{bia}/juntar", tarefa="agentes", pessoas="Biazinha")
    moved = client.post(f"{bia}/dados", tarefa="agentes", id="2027009", classroom="B")
    assert "2027009 · Turma B" in moved.text
    assert len(standing(course, "2027009").attempts) == 2
    assert "Gere-o de novo" in client.get(file).text
    assert "desatualizado" in client.get("/devolver", tarefa="agentes").text
    assert "Bia Souza" in client.get("/turma", busca="souza", turma="B").text
    assert "Ninguém atende" in client.get("/turma", busca="ana").text

    bia = f"/turma/{ref(standing(course, '2027009').person)}"
    assert "Fora das notas (1)" in client.post(f"{bia}/remover", tarefa="agentes").text
    client.post("/turma/trazer", quem="2027009")
    assert len(standing(course, "2027009").attempts) == 2


def test_a_group_that_canvas_leaves_unnamed_is_named_from_the_inbox(client, course):
    names = ("canvas-groups.zip", "canvas-na.csv")
    take(client, {name: (room.FIXTURES / "office/lms" / name).read_bytes() for name in names})
    page = client.get("/revisao", tipo="group")
    group = re.search(r'Diga quem está em: <a href="([^?]+)', page.html)[1]
    client.post(f"{group}/grupo", tarefa="agentes", pessoas="2026001\r\nbia fictícia")
    assert standing(course, "2026002").via.name == "grupo1"


def test_pages_and_decisions_go_on_while_long_work_waits_for_a_command(client, course):
    room.grade(course, ANA)
    client.upload(BATCH, {"turma.zip": room.zipped(BIA)})
    with database.locked(Desk(course.root).settings):
        waiting = client.send("POST", "/receber", f"lote={BATCH}".encode())
        assert "o trabalho continua" in waiting.text
        assert [job["title"] for job in client.get("/api/estado").json["jobs"]] == [
            "Lendo e corrigindo"
        ]
        doubt = client.get("/revisao").value("caso")
        assert "resultado aceito" in client.post("/revisao/aceitar", caso=doubt).text
    assert "1 entrega nova" in client.followed(waiting).text
    assert "review" not in standing(course, "2027001").held


def test_formgraders_api_has_our_checks_and_sees_the_panels_decisions(client, course):
    room.grade(course, ANA)
    with room.nbgrader_book(course) as book:
        where = "06_simulacao", "agentes", "2027001"
        grade = f"/formgrader/api/grade/{book.find_grade('relato-nota', *where).id}"
        comment = f"/formgrader/api/comment/{book.find_comment('relato', *where).id}"
    seen = client.get(grade).json
    assert seen["needs_manual_grade"]
    for wrong in (13, -1, "sete", True, [1]):
        assert client.send("PUT", grade, {"manual_score": wrong}).status == 400
    client.post("/revisao/nota", resposta=client.get("/revisao").value("resposta"), pontos=3)
    assert client.get(grade).json["manual_score"] == 3
    assert client.send("PUT", grade, {"manual_score": 5, "seen": seen}).status == 409
    assert client.send("PUT", grade, {"manual_score": 7.5}).json["manual_score"] == 7.5
    for text in ("Um.", "Dois."):
        saved = client.send("PUT", comment, {"manual_comment": text, "seen": ""}).json
    entry = standing(course, "2027001").exercise("relato")
    assert (entry.score, entry.comment, saved["manual_comment"]) == (7.5, *["Um.\nDois."] * 2)


@pytest.mark.skipif(os.name == "nt", reason="Windows closes a terminal with a kill.")
def test_files_never_lag_unannounced_when_the_terminal_closes_or_the_panel_is_killed(tmp_path):
    here, own = tmp_path / "área de trabalho", tmp_path / ".jupyter"
    room.grade(course := room.new_course(here / "minha-turma"), ANA)
    own.mkdir()
    for folder in (own, here):  # the user's own configuration must not count
        (folder / "nbgrader_config.py").write_text(
            f"c.CourseDirectory.root = {str(tmp_path)!r}\n"
            f"c.CourseDirectory.db_url = {f'sqlite:///{tmp_path}/outro.db'!r}\n",
            encoding="utf-8",
        )
    note, environment = course.root / "reports/agentes" / lag.FILE, {"JUPYTER_CONFIG_DIR": str(own)}
    ana = f"/turma/{ref(standing(course, '2027001').person)}/nota"
    for ending, grade in ((signal.SIGKILL, 3), (signal.SIGHUP, 4)):
        arguments = "review", "--course", "minha-turma", "--task", "agentes"
        server = start(*arguments, cwd=here, env=os.environ | environment)
        try:
            assert "/revisao?token=" in server.url
            client = Client(server)
            assert [s["id"] for s in client.get("/formgrader/api/students").json] == ["2027001"]
            body = f"tarefa=agentes&nota={grade}&motivo={quote('Em papel')}".encode()
            assert client.send("POST", ana, body, Accept="application/json").status == 200
            server.process.stdout.close()
            server.process.send_signal(ending)
            server.process.wait(60)
        finally:
            server.stop()
        assert standing(course, "2027001").grade == grade
        written = room.rows(course)["2027001"]["grade"]
        assert note.exists() == (not written or float(written) != grade)
        assert note.exists() == (ending == signal.SIGKILL)
    assert not (tmp_path / "outro.db").exists()


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("Pode ser de duas. Escolha com --task: a ou b.", "Pode ser de duas."),
        ("Mude os pontos. Rode “aurora build”.", "Mude os pontos."),
        ("Diga quais (no terminal, com --attempt e o número).", "Diga quais."),
        ("content/exercises/relato/hints.toml: falta uma dica.", "“Relate”: falta uma dica."),
        ("Ana: texto igual a outro (copy)", "Ana: texto igual a outro"),
        (
            "Use --column com uma destas: “P1”.",
            "No campo “Coluna das notas”, escreva uma destas: “P1”.",
        ),
        ("Parece ser de outra, e não de relato.", "Parece ser de outra, e não de “Relate”."),
        ("relato vale 2, como diz content/x.toml. A célula em source/ dizia 1.", ""),
        ("O exercício relato, de 06_simulacao, não vale.", "O exercício “Relate” não vale."),
    ],
)
def test_a_message_leaves_the_teacher_with_no_flag_command_or_id(message, shown):
    assert plain(message, titles={"relato": "Relate"}) == shown


def test_students_load_none_of_it():
    script = "import sys, aurora, autograder.study; print([m for m in sys.modules if 'panel' in m])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
