"""Self-study: the grader's own scoring, behind each widget's "Conferir" button."""

import re
import tomllib
from collections.abc import Mapping
from difflib import SequenceMatcher
from functools import partial
from typing import Any

from aurora import calls, kinds, session
from aurora.folding import fold
from aurora.notebook.cells import Value, as_text
from autograder.scoring import score

_PASTED = (
    "Este texto repete a resposta-modelo. Para saber o que você aprendeu, escreva-o de novo "
    "com as suas palavras."
)


def enable(references: Mapping[str, Value], content: Mapping[str, str] | None = None) -> None:
    """Give instant feedback from now on. `content` has the course's own hints and rubrics."""
    if content:
        session.carry({_in_place(name, text): text for name, text in content.items()})
    for exercise, reference in references.items():
        calls.checkers[exercise] = partial(check, exercise, reference)
        check(exercise, reference, reference)  # loads hints and model ahead of the first click


def _in_place(name: str, text: str) -> str:
    """A stored notebook may carry a rubric under the folder that the first release used."""
    early = name.startswith("rubricas/")
    return f"exercises/{tomllib.loads(text)['exercise']}/rubric.toml" if early else name


def check(exercise: str, reference: Value, answer: Value) -> dict[str, Any]:
    """Return what the widget shows. The key goes along only where the exercise reveals it."""
    spec = session.catalog().exercise(exercise)
    result = score(exercise, answer, reference, catalog=spec.catalog)
    shown = ("id", "label", "met", "given", "hint", "reread", "review")
    copied = spec.reveal and _is_pasted(answer, reference)
    return {
        "fraction": result.fraction,
        "review": result.review,
        "note": _PASTED if copied else result.note,
        "copied": copied,
        "marks": [{name: getattr(mark, name) for name in shown} for mark in result.marks],
        "reference": kinds.describe(spec, reference) if spec.reveal and result.answered else [],
    }


def _is_pasted(answer: Value, reference: Value) -> bool:
    """Tell whether most of the model's words stand in the answer, in runs of three or more."""
    typed, model = (re.findall(r"\w+", fold(as_text(text)))[:2000] for text in (answer, reference))
    runs = SequenceMatcher(None, typed, model, autojunk=False).get_matching_blocks()
    return len(model) >= 12 and sum(run.size for run in runs if run.size >= 3) >= 0.6 * len(model)
