"""Opening other cases than those in an answer, so that a switch erases nothing and can be undone.

The kernel lays the answer out for the cases on screen. Its widget stores that at the first tap, or
at once if those cases already have work.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from aurora.notebook.cells import Value, as_dict, as_text
from aurora.shifts import draws
from aurora.shifts.draws import SET_ASIDE, Work, bare

OWN = "own"

_UNTOUCHED = "Você ainda não respondeu nada aqui. As respostas anteriores continuam guardadas."
_NEW_DRAW = "Há um novo sorteio de casos. Se lhe pediram uma nova tentativa, use-o."


@dataclass(frozen=True)
class Switch:
    """`key` names the cases of some work, and `begun` tells whether the student has done any."""

    key: Callable[[Work], str]
    begun: Callable[[Work], bool]

    def laid_out(self, answer: Value, wanted: str, fresh: Work) -> dict[str, Any]:
        """Put on top the `wanted` work: a key, `OWN`, or "" for the one that is there.

        `fresh` is what the student is dealt today. It has no matrícula in self-study.
        """
        top = {key: part for key, part in as_dict(answer).items() if key != SET_ASIDE}
        listed = (*draws.set_aside(answer).values(), top)
        works = {self.key(work): work for work in listed if self.begun(work)}
        graded = bool(fresh["matricula"])
        usable = [key for key, work in works.items() if work.get("matricula") or not graded]
        latest = usable[-1] if usable else self.key(fresh)
        key = self.key(fresh) if wanted == OWN else wanted or latest
        shown = works.pop(key, fresh)
        practice = [name for name, work in works.items() if not work.get("matricula")]
        aside: Work = {name: work for name, work in works.items() if name not in practice[:-1]}
        notice, offers = self._other_than(shown, fresh) if graded else ("", {})
        returns = {name: _way_back(works[name], shown) for name in usable if name in aside}
        return {
            "answer": shown | ({SET_ASIDE: aside} if aside else {}),
            "store": self.begun(shown) and bool(wanted) and key != latest,
            "untouched": _UNTOUCHED if returns and not self.begun(shown) else "",
            "notice": notice,
            "offers": [*(returns | offers).items()],
        }

    def _other_than(self, shown: Work, fresh: Work) -> tuple[str, dict[str, str]]:
        theirs, own = (as_text(work.get("matricula")) for work in (shown, fresh))
        if bare(theirs) != bare(own):
            notice = (
                f"Você começou com a matrícula {theirs}, e a sua é {own}. "
                "Se foi só um erro de digitação, continue: as suas respostas valem."
            )
            return notice, {self.key(fresh): f"Abrir os casos de {own}"}
        if self.key(shown) != self.key(fresh):
            return _NEW_DRAW, {self.key(fresh): "Abrir os casos novos"}
        return "", {}


def _way_back(work: Work, shown: Work) -> str:
    if not (matricula := as_text(work.get("matricula"))):
        return "Voltar ao treino anterior"
    if bare(matricula) == bare(as_text(shown.get("matricula"))):
        return "Voltar aos casos anteriores"
    return f"Voltar às respostas da matrícula {matricula}"
