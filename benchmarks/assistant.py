"""What ways of not thinking earn on Na vida real's set-up, over 300 matrículas."""

import random
from collections.abc import Callable
from statistics import mean
from typing import Any

from aurora.catalog import shipped
from aurora.kinds import assistant
from autograder.scoring import score

EXERCISE = shipped().exercise("assistente")

Answer = dict[str, Any]


def options(matricula: str) -> dict[str, list[str]]:
    pages = assistant.respond(EXERCISE, {"matricula": matricula}, studying=False)["pages"]
    screens = (screen for page in pages for screen in page["screens"])
    return {screen["id"]: [option["id"] for option in screen["options"]] for screen in screens}


def solved(matricula: str) -> Answer:
    return dict(assistant.solved(EXERCISE, matricula))


def choosing(matricula: str, choose: Callable[[list[str]], str]) -> Answer:
    settings = {screen: choose(offered) for screen, offered in options(matricula).items()}
    return solved(matricula) | {"ajustes": settings}


def widest(matricula: str) -> Answer:
    return choosing(matricula, lambda offered: "manter" if "manter" in offered else offered[-1])


def narrowest(matricula: str) -> Answer:
    return choosing(matricula, lambda offered: "tirar" if "tirar" in offered else "nada")


POLICIES: dict[str, Callable[[str], Answer]] = {
    "solved": solved,
    "allowing everything": widest,
    "forbidding everything": narrowest,
    "guessing": lambda matricula: choosing(matricula, random.Random(matricula).choice),
    "a classmate's choices": lambda own: solved(own) | {"ajustes": solved(f"{own}7")["ajustes"]},
}


def earned(policy: str, students: int = 300) -> list[float]:
    answers = (POLICIES[policy](str(2026_000 + n)) for n in range(students))
    return [score(EXERCISE.id, answer, None).fraction for answer in answers]


def main() -> None:
    for name in POLICIES:
        shares = earned(name)
        print(f"{name:24} mean {mean(shares):4.0%}  best {max(shares):4.0%}")


if __name__ == "__main__":
    main()
