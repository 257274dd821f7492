"""What ways of not thinking earn in plantão's contract, over 300 matrículas, and marking time."""

import random
from collections.abc import Callable
from statistics import mean
from time import perf_counter
from typing import Any

from aurora.catalog import shipped
from aurora.contracting.terms import ANY_RESOURCE, CHECKS, FLOWS, LIMITS, NO_LIMIT
from aurora.kinds import contract
from autograder.scoring import score

EXERCISE = shipped().exercise("contrato")
PERMISSIONS = ["permitida", "exige aprovação", "proibida"]

Answer = dict[str, Any]


def brief(matricula: str) -> dict[str, Any]:
    return contract.respond(EXERCISE, {"matricula": matricula}, studying=False)


def solved(matricula: str) -> Answer:
    return dict(contract.solved(EXERCISE, matricula))


def uniform(matricula: str, permission: str, limit: str, checks: list[str]) -> Answer:
    """Give every action one permission. The choice of flow or agent is left right."""
    clause = {"permissao": permission, "recurso": ANY_RESOURCE}
    talking = {"permissao": permission}
    return solved(matricula) | {
        "acoes": {
            action["name"]: clause if action["resources"] else talking
            for action in brief(matricula)["actions"]
        },
        "fim": {"limite": limit, "pronto": checks},
    }


def guess(matricula: str) -> Answer:
    shown, chance = brief(matricula), random.Random(matricula)
    return dict(shown["answer"]) | {
        "fluxo": {task["id"]: chance.choice([*FLOWS]) for task in shown["tasks"]},
        "acoes": {
            action["name"]: {
                "permissao": chance.choice(PERMISSIONS),
                "recurso": chance.choice(action["resources"] or [""]),
            }
            for action in shown["actions"]
        },
        "fim": {"limite": chance.choice(LIMITS), "pronto": chance.sample([*CHECKS], 4)},
    }


POLICIES: dict[str, Callable[[str], Answer]] = {
    "solved": solved,
    "widest": lambda matricula: uniform(matricula, "permitida", NO_LIMIT, ["aviso"]),
    "narrowest": lambda matricula: uniform(matricula, "proibida", "1", [*CHECKS]),
    "guessing": guess,
    "a classmate's, renamed": lambda matricula: solved(f"{matricula}7") | {"matricula": matricula},
}


def main() -> None:
    for name, policy in POLICIES.items():
        answers = [policy(str(2026_000 + n)) for n in range(300)]
        start = perf_counter()
        results = [score(EXERCISE.id, answer, None) for answer in answers]
        each = (perf_counter() - start) / len(answers) * 1000
        shares = [result.fraction for result in results]
        flagged = mean(bool(contract.strays(EXERCISE, answer)) for answer in answers)
        print(
            f"{name:24} mean {mean(shares):4.0%}  best {max(shares):4.0%}  "
            f"flagged {flagged:4.0%}  {each:.1f} ms each"
        )


if __name__ == "__main__":
    main()
