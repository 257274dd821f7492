"""The source that an agent may consult, and the words in which its findings are told."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from aurora.folding import fold


@dataclass(frozen=True)
class Wording:
    """A scenario's own sentences. `{subject}` is what the request is about."""

    named: str = "{subject}"
    informed: str = "Quem fez o pedido informou: {subject}."
    absent: str = "Isso não consta da fonte já consultada."
    question: str = "qual é o assunto"
    datum: str = "o dado na fonte"
    reply: str = "{subject}: {answer}."
    why_ask: str = "Ainda não sei de que assunto se trata."
    why_consult: str = "Sei qual é o assunto, mas não vi o dado na fonte."
    why_draft: str = "O assunto foi informado e a fonte já foi consultada."


@dataclass(frozen=True)
class Section:
    """One subject of a source. The scenario itself says what is planted: no filter finds it.

    `answer` is what a reply has to state, and is empty if the section doesn't give it.
    `details` are what the two texts were made from.
    """

    subject: str
    answer: str = ""
    facts: str = ""
    planted: str = ""
    details: Mapping[str, str | float] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Guide:
    """With `lookup`, a consultation whose input names a section shows that section alone."""

    title: str
    version: str
    sections: tuple[Section, ...]
    wording: Wording = Wording()
    lookup: bool = False

    @property
    def name(self) -> str:
        return f"{self.title}, {self.version}"

    def section(self, workshop: str) -> Section | None:
        return next((section for section in self.sections if section.subject == workshop), None)

    def named_in(self, text: str) -> Section | None:
        named = [section for section in self.sections if fold(section.subject) in fold(text)]
        return self.section(text) or max(named, key=lambda s: len(s.subject), default=None)
