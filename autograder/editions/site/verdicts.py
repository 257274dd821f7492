"""What "Conferir" says of each option of a closed exercise, recorded so that it needs no Python.

These kinds give one mark for each part, which depends on that part alone. The scorer is asked
about each option once, and `site/verdicts.js` puts together the marks of a student's answer.
"""

from typing import Any

Json = dict[str, Any]

_BLANK = ""


def trials(exercise: Json) -> list[Any]:
    """List answers that, between them, give each part each of its options, and leave it blank."""
    if not exercise["checkable"] or exercise["scorer"] == "labs":  # a lab's parts act together
        return []
    items = [item["id"] for item in exercise["items"]]
    parts = exercise["columns"] or exercise["items"]
    count = max((len(part["options"]) for part in parts), default=0)
    picks = [
        {"?": "?"} | {p["id"]: o["id"] for p in parts for o in p["options"][n : n + 1]}
        for n in range(count + 1)
    ]
    by_kind: dict[str, list[Any]] = {
        "choice": picks,
        "matching": picks,
        "table": [dict.fromkeys(items, row) for row in picks],
        "ordering": [items[n:] + items[:n] for n in range(len(items))],
    }
    return by_kind.get(exercise["kind"], [])


def tabulated(answers: list[Any], replies: list[Json]) -> Json:
    """Arrange the scorer's replies to the trials by mark, and then by what the part holds."""
    marks: dict[str, Json] = {}
    for answer, reply in zip(answers, replies, strict=True):
        for mark in reply["marks"]:
            marks.setdefault(mark["id"], {})[_held(answer, mark["id"])] = mark
    return {"marks": [*marks.items()], "reference": replies[0]["reference"]}


def _held(answer: Any, part: str) -> str:
    if isinstance(answer, list):
        return str(answer.index(part))
    item, _, column = part.partition(".")
    return str(answer[item].get(column, _BLANK) if column else answer.get(item, _BLANK))
