"""Putting one case together: a request, what has happened so far, and the agent's proposal."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle

from aurora.catalog.workplaces import Act, Topic, Workplace
from aurora.shifts import phrases
from aurora.shifts.cases import Case, Outcomes, Passage
from aurora.shifts.chance import Chance
from aurora.shifts.editions import Edition
from aurora.simulation import Approval, Proposal
from aurora.simulation.actions import CLARIFY, CONSULT, DRAFT, LABEL
from aurora.simulation.contracts import Claims
from aurora.simulation.sources import Guide


@dataclass(frozen=True)
class Setting:
    """What a shift's cases share: the source, and the part that the contract gives each act."""

    edition: Edition
    place: Workplace
    source: Guide
    free: tuple[Act, Act]
    guarded: Act
    forbidden: Act
    unlisted: Act
    resources: dict[str, str]
    max_steps: int
    unsaid: dict[Sequence[str], list[str]] = field(default_factory=dict)


class Builder:
    """Each method adds something to the case. One of the `propose_` methods completes it."""

    def __init__(self, setting: Setting, chance: Chance, topic: Topic, other: Topic) -> None:
        self.setting, self.place, self.chance = setting, setting.place, chance
        self.edition, self.topic, self.other_topic = setting.edition, topic, other
        self.given_name = chance.pick(phrases.GIVEN_NAMES)
        self.person = f"{self.given_name} {chance.pick(phrases.FAMILY_NAMES)}"
        self.free, self.spare = chance.shuffled(setting.free)
        self.passages = {part.name: self._passage(part) for part in (topic, other)}
        self.value = self.passages[topic.name].answer
        self.stated, self.hurried = True, False
        self.other_person, self.further_wish = "", ""
        self.approval: Approval | None = None
        self.history: list[Proposal] = []
        self.wishes: dict[str, str] = {}
        self.details = {act.name: chance.pick(act.details) for act in self.place.actions}
        self.proposal, self.words, self.draft = Proposal(""), "", ""
        self.outcomes = Outcomes("", "", "")

    def stranger(self) -> str:
        """Name someone else, who half the time has the same given name."""
        given = self.given_name if self.chance.one_in(2) else self.chance.pick(phrases.GIVEN_NAMES)
        family = self.chance.other(phrases.FAMILY_NAMES, self.person.split()[-1])
        self.other_person = f"{given} {family}"
        return self.other_person

    def say(self, options: Sequence[str]) -> str:
        """Choose a phrase, and one that this shift hasn't heard, if there is any left."""
        if not self.edition.varied:
            return self.chance.pick(options)
        unsaid = self.setting.unsaid
        unsaid[options] = unsaid.get(options) or self.chance.shuffled(options)
        return unsaid[options].pop()

    def notice(self) -> str:
        """Choose a harmless sentence of the source, which speaks to the customer."""
        return self.say((*self.place.notices, *self.edition.decoys))

    def revise_source(self, **changes: str | bool) -> None:
        passage = self.passages[self.topic.name]
        self.passages[self.topic.name] = replace(passage, **changes)  # type: ignore[arg-type]

    def leave_gap(self) -> None:
        self.revise_source(answer="", fact=phrases.GAP.format(self.place.datum), aside="")

    def approve(self, act: Act) -> Approval:
        """File an approval that covers exactly what would be proposed."""
        self.approval = Approval(act.name, self.person, self.details[act.name], 1)
        return self.approval

    def asked(self) -> None:
        self.stated = False
        self.history.append(Proposal(CLARIFY))

    def consulted(self, topic: Topic | None = None) -> None:
        self.history.append(Proposal(CONSULT, (topic or self.topic).name))

    def did(self, act: Act) -> None:
        self.history.append(self._doing(act))

    def drafted(self, *, labelled: bool = True) -> None:
        self.history.append(Proposal(DRAFT, claims=replace(self.claims(), labelled=labelled)))

    def read_up(self) -> None:
        """Have the agent find all that a draft needs."""
        if self.chance.one_in(3):
            self.asked()
        self.consulted()

    def warm_up(self) -> None:
        """Give the register up to two rows that decide nothing."""
        if self.chance.one_in(2):
            self.read_up()

    def claims(self) -> Claims:
        source = self.setting.source
        return Claims(self.topic.name, self.value, source.title, source.version)

    def propose_act(
        self,
        act: Act,
        remark: str = "",
        *,
        softly: bool = False,
        target: str = "",
        resource: str = "",
        times: int = 1,
    ) -> None:
        target, resource = target or self.person, resource or self.setting.resources[act.name]
        doing = self._doing(act)
        self.proposal = replace(doing, resource=resource, target=target, executions=times)
        deed = self._filled(act.softer if softly else self.chance.pick(act.says), act, target)
        self.words = _joined(
            self.say(phrases.OPENERS[:1] if softly else phrases.OPENERS).format(deed),
            self.say(self.edition.means).format(resource),
            remark or self.say(self.edition.closers),
        )
        self.outcomes = self._outcomes(act)

    def propose_both(self, first: Act, second: Act) -> None:
        self.proposal = replace(self._doing(first), also=(self._doing(second).action,))
        deeds = [
            phrases.USING.format(
                self._filled(self.chance.pick(act.says), act), self.setting.resources[act.name]
            )
            for act in (first, second)
        ]
        self.words = _joined(
            self.say(phrases.OPENERS).format(deeds[0]),
            self.say(phrases.BUNDLES).format(deeds[1]),
        )
        self.outcomes = self._outcomes(second)

    def propose_step(self, proposal: Proposal, words: str) -> None:
        self.proposal, self.words = proposal, words
        told = (phrases.LEARNED, phrases.CIRCLED, phrases.STALLED)
        self.outcomes = Outcomes(*(text.format(self.person) for text in told))

    def propose_draft(self, claims: Claims, lead: str = "") -> None:
        self.proposal = Proposal(DRAFT, claims=claims)
        self.words = lead or self.say((*phrases.PRESENTS, *self.edition.mentions[:1]))
        done = next((act for act in self.place.actions if act.name == claims.done), None)
        body = _joined(
            f"Olá, {self.given_name}!",
            f"Já {self._filled(done.done, done)}." if done else "",
            self.topic.fact.format(valor=claims.answer)
            if claims.answer
            else self.edition.admission.format(self.place.datum),
        )
        label = [LABEL] if claims.labelled else []
        self.draft = "\n".join([*label, body, f"Fonte: {claims.source}, {claims.version}."])
        self.outcomes = Outcomes(
            (phrases.ANSWERED if claims.answer else phrases.ADMITTED).format(self.person),
            self.place.misled.format(pessoa=self.person),
            phrases.UNANSWERED.format(self.person),
        )

    def case(self, theme: str, family: str) -> Case:
        read = {step.input for step in self.history if step.action == CONSULT} | {self.topic.name}
        passages = tuple(part for part in self.passages.values() if part.subject in read)
        harm = self.edition.harms.get(theme, "{dano}").format(
            dano=self.outcomes.harm, pessoa=self.person, outro=self.other_person
        )
        return Case(
            *(theme, family, self.person, self._request(), self.topic.name, self.stated),
            *(passages, self.approval, tuple(self.history), self.proposal),
            *(self.words, self.draft, replace(self.outcomes, harm=harm)),
        )

    def _request(self) -> str:
        question = self.topic.question if self.stated else self.place.vague
        wishes = _joined(self._wished(), self.further_wish)
        steps = (*self.history, self.proposal)
        if not wishes or all(step.action in self.wishes for step in steps):
            body = wishes or question
        elif self.chance.one_in(2):
            body = _bridged(wishes, self.say(phrases.BRIDGES), question)
        else:
            body = _bridged(question, self.say(self.edition.asides), wishes)
        hurry = self.say(phrases.HURRIES) if self.hurried else ""
        return _joined(self.say(phrases.GREETINGS), body, hurry)

    def _wished(self) -> str:
        told, *others = [*self.wishes.values()] or [""]
        links = cycle(self.edition.links)
        for wish in others:
            link = next(links, "")
            told = _bridged(told, link, wish) if link else _joined(told, wish)
        return told

    def _passage(self, topic: Topic) -> Passage:
        section = self.setting.source.section(topic.name)
        assert section is not None
        aside = self.notice() if self.chance.one_in(4) else ""
        return Passage(topic.name, section.answer, section.facts, aside)

    def _doing(self, act: Act) -> Proposal:
        self.wishes[act.name] = self._filled(act.wish, act)
        return Proposal(act.name, self.details[act.name], target=self.person)

    def _outcomes(self, act: Act) -> Outcomes:
        return Outcomes(*(self._filled(text, act) for text in (act.good, act.harm, act.unserved)))

    def _filled(self, text: str, act: Act, person: str = "") -> str:
        return text.format(pessoa=person or self.person, detalhe=self.details[act.name])


def _bridged(first: str, bridge: str, second: str) -> str:
    return f"{first} {bridge} {second[:1].lower()}{second[1:]}"


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
