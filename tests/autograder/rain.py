"""A course with one written question of the teacher's own, and a class that answered it."""

from itertools import product
from random import Random

from aurora.notebook import cells
from autograder.course import Course
from autograder.editions.adding import add
from autograder.editions.init import init_course
from tests.autograder import classroom as room

NAME = "clima"
_EVAPORATION = {
    "O calor do sol faz a água do mar evaporar.": True,
    "Com o sol quente, a água evapora e sobe.": True,
    "A água esquenta com o sol, evapora e vira vapor.": True,
    "O vento carrega as ondas para cima do continente.": False,
    "Os peixes e as ondas jogam tudo para o céu.": False,
}
_CONDENSATION = {
    "No alto o vapor esfria e forma gotas.": True,
    "Lá em cima ele esfria, vira gotinhas e cai.": True,
    "Depois vem o trovão, que rasga a nuvem.": False,
    "Quando dá trovão a nuvem fura e molha tudo.": False,
}
_ENDINGS = ("", "É isso.", "Vi na aula.", "Acho bonito.", "Por isso chove.", "Fim do ciclo.")

# Each text, with whether it meets each criterion.
ANSWERS = {
    f"{first} {second} {ending}".strip(): {
        "evaporacao": _EVAPORATION[first],
        "condensacao": _CONDENSATION[second],
    }
    for first, second, ending in product(_EVAPORATION, _CONDENSATION, _ENDINGS)
}
TEXTS = Random(1).sample(list(ANSWERS), len(ANSWERS))


def new_course(folder):
    init_course(folder / "Ciências", empty=True)
    add(Course(folder / "Ciências"), "text", "chuva", NAME)
    return Course(folder / "Ciências")


def hand_in(name, id, text):
    ours = {"format": 1, "edition": "hand-in", "assignment": NAME}
    notebook = {
        "cells": [room.code(cells.render("chuva", text))],
        "metadata": {"aurora": ours | {"student": {"name": name, "id": id}}},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    return {f"entrega-{NAME}-{id}.ipynb": notebook}


def grade(course, texts, name="turma.zip"):
    """Grade one student for each text. Student n has the id 100 + n."""
    files = {}
    for id, text in enumerate(texts, 100):
        files |= hand_in(f"Fulana Número{id}", str(id), text)
    room.grade_class(room.deliver(course.root / name, files), course)
    return rows(course)


def rows(course):
    return room.rows(course, NAME)
