"""Reading and checking `scenarios/<name>.toml`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields
from string import Formatter
from typing import Any

from aurora.catalog.checking import mistake, one_of, read
from aurora.catalog.shelf import Shelf
from aurora.errors import AuroraError
from aurora.folding import same
from aurora.simulation.approvals import Approval, Decision, Request
from aurora.simulation.contracts import Contract
from aurora.simulation.scenario import BASIC_ACTIONS, Action, Scenario
from aurora.simulation.sources import Guide, Section, Wording

FORMAT = 2
_SLOTS = {"named": ["subject"], "informed": ["subject"], "reply": ["subject", "answer"]}


@dataclass(frozen=True)
class _Wording(Wording):
    """`answer` and `facts` make those two texts from the `details` of each section."""

    answer: str = ""
    facts: str = ""


@dataclass(frozen=True)
class _Guide:
    title: str
    version: str
    sections: tuple[Section, ...]


@dataclass(frozen=True)
class _File:
    title: str
    request: str
    subject: str
    contract: Contract
    guide: _Guide
    wording: _Wording = field(default_factory=_Wording)
    actions: tuple[Action, ...] = ()
    message: Request | None = None
    approval: Decision | None = None
    like: str = ""


def load_scenario(catalog: Shelf, name: str, shipped: Shelf) -> Scenario:
    if (known := _find(catalog, name)) is None:
        raise AuroraError(
            f"O cenário “{name}” não existe. Use: {', '.join(catalog.scenario_names())}."
        )
    where = catalog.where(f"scenarios/{known}.toml")
    file = read(_File, _tables(catalog, (known,), shipped), where)
    _check(file, where)
    words = Wording(**{f.name: getattr(file.wording, f.name) for f in fields(Wording)})
    sections = tuple(_section(part, file.wording, where) for part in file.guide.sections)
    guide = Guide(file.guide.title, file.guide.version, sections, words)
    decision = file.approval or Decision.PENDING
    approval = Approval(**vars(file.message), decision=decision) if file.message else None
    subject = next((s.subject for s in sections if same(s.subject, file.subject)), file.subject)
    actions = {action.name: action for action in (*BASIC_ACTIONS, *file.actions)}
    parts = (file.title, file.request, subject, file.contract, guide, file.message, approval)
    return Scenario(known, *parts, tuple(actions.values()))


def check_slots(text: str, slots: Collection[str], where: str, key: str) -> None:
    """Refuse a sentence whose braces hold anything but the names that will be filled in."""
    try:
        used = [(name, spec or conversion) for _, name, spec, conversion in Formatter().parse(text)]
    except ValueError:
        raise mistake(where, key, "há um sinal { ou } sem o seu par.") from None
    for name, extra in used:
        if name is not None and (name not in slots or extra):
            valid = [f"{{{slot}}}" for slot in slots]
            raise mistake(where, key, one_of(f"{{{name}{extra or ''}}}", valid))


def _find(catalog: Shelf, name: str) -> str | None:
    names = catalog.scenario_names()
    return name if name in names else next((known for known in names if same(known, name)), None)


def _tables(catalog: Shelf, lineage: tuple[str, ...], shipped: Shelf) -> dict[str, Any]:
    """Return the tables of the last scenario named, over those of the one that it is `like`."""
    file = f"scenarios/{lineage[-1]}.toml"
    data = catalog.toml(file, FORMAT)
    if data.pop("format") == 1:
        data = _from_format_1(data, shipped)
    if "like" not in data:
        return data
    if (base := _find(catalog, str(data["like"]))) is None:
        raise mistake(catalog.where(file), "like", one_of(data["like"], catalog.scenario_names()))
    if base in lineage:
        raise mistake(catalog.where(file), "like", f"“{base}” acaba herdando de si mesmo.")
    inherited = _tables(catalog, (*lineage, base), shipped)
    for key, kind in (("actions", list), ("wording", dict)):  # these two add to the base's
        old, new = inherited.get(key), data.get(key)
        if isinstance(old, kind) and isinstance(new, kind):
            data[key] = old + new if kind is list else old | new  # type: ignore[operator]
    return inherited | data


def _from_format_1(data: dict[str, Any], shipped: Shelf) -> dict[str, Any]:
    """Format 1 had the lessons' words and actions built in, and a `workshop` for each subject."""

    def section(old: Any) -> Any:
        if not isinstance(old, Mapping):
            return old
        kept = {key: old[key] for key in ("subject", "answer", "facts", "planted") if key in old}
        named = {"subject": old["workshop"]} if "workshop" in old else {}
        details = {key: old[key] for key in old.keys() - kept.keys() - {"workshop"}}
        return kept | named | {"details": details}

    if "workshop" in data:
        data["subject"] = data.pop("workshop")
    if isinstance(guide := data.get("guide"), dict) and isinstance(guide.get("sections"), list):
        guide["sections"] = [section(old) for old in guide["sections"]]
    if "like" in data:
        return data
    lessons = shipped.toml("scenarios/aurora.toml", FORMAT)
    return {key: lessons[key] for key in ("wording", "actions")} | data


def _section(part: Section, words: _Wording, where: str) -> Section:
    def made(key: str, own: str, template: str) -> str:
        if own or not part.details:
            return own
        check_slots(template, part.details, where, f"wording.{key}, na seção {part.subject}")
        return template.format(**part.details)

    answer = made("answer", part.answer, words.answer)
    if not (facts := made("facts", part.facts, words.facts) or answer):
        remedy = f'a seção “{part.subject}” não diz nada. Acrescente answer = "…".'
        raise mistake(where, "guide.sections", remedy)
    return Section(part.subject, answer, facts, part.planted, part.details)


def _check(file: _File, where: str) -> None:
    for key, slots in _SLOTS.items():
        check_slots(getattr(file.wording, key), slots, where, f"wording.{key}")
    if file.contract.max_steps < 1:
        raise mistake(where, "contract.max_steps", "escreva um número de 1 para cima.")
    if file.message and file.message.executions < 1:
        raise mistake(where, "message.executions", "escreva um número de 1 para cima.")
    for rule in file.contract.rules:
        if file.contract.rule_for(rule.action) is not rule:
            remedy = f"“{rule.action}” aparece duas vezes. Deixe uma regra para cada ação."
            raise mistake(where, "contract.rules", remedy)
    if file.approval and not file.message:
        remedy = "falta dizer o que se aprova. Acrescente [message], com action, target e version."
        raise mistake(where, "approval", remedy)
