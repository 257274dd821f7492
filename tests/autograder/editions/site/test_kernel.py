"""The site's kernel, as it runs a student's code."""

import asyncio
import json

import pytest

from autograder.editions.site.kernel import MOST_PRINTED, Kernel


def run(source, kernel=None, lesson="a.ipynb"):
    outputs = []
    request = json.dumps({"do": "run", "lesson": lesson, "setup": [], "source": source})
    reply = json.loads(asyncio.run((kernel or Kernel()).serve(request, outputs.append)))
    return [json.loads(output) for output in outputs], reply.get("failure")


def test_a_cell_prints_awaits_and_shows_its_last_expression():
    source = "async def f():\n    return 7\nprint('a', end='')\nx = await f()\n6 * x"
    assert run(source) == ([{"text": "a"}, {"text": "42\n"}], None)
    [shown], _ = run("from aurora import views\nviews.paragraph('<b>')")
    assert "<p>&lt;b&gt;</p>" in shown["html"]


def test_each_lesson_keeps_its_own_variables():
    run("x = 1", kernel := Kernel())
    assert run("x", kernel, "b.ipynb")[1]["name"] == "NameError"
    assert run("x", kernel) == ([{"text": "1\n"}], None)


@pytest.mark.parametrize(
    ("source", "name", "line"),
    [
        ('x = 1\ny = "a', "SyntaxError", 2),
        ("\n\n1 / 0", "ZeroDivisionError", 3),
        ("raise SystemExit", "SystemExit", 1),
    ],
)
def test_a_failure_names_its_line(source, name, line):
    _, failure = run(source)
    assert (failure["name"], failure["line"]) == (name, line)
    assert "kernel.py" not in failure["details"]


def test_the_courses_own_errors_need_no_traceback():
    _, failure = run("import aurora\naurora.simulate('nao_existe')")
    assert ("nao_existe" in failure["message"], failure["details"]) == (True, "")


def test_printing_cannot_flood_the_page():
    outputs, _ = run("for n in range(100_000): print(n)")
    assert sum(len(output["text"]) for output in outputs) == MOST_PRINTED
