"""Reading and checking `workplaces/<name>.toml`: a place where agents work, as data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

from aurora.catalog import early_workplaces as early
from aurora.catalog.checking import mistake, one_of, read
from aurora.catalog.content import Catalog, shipped
from aurora.catalog.scenarios import check_slots
from aurora.errors import AuroraError
from aurora.folding import fold, same
from aurora.simulation.scenario import CLARIFY, CONSULT, DRAFT

FORMAT = 2
MIN_ACTS = 5
FREE_ACTS = 2
MIN_TOPICS = 2


@dataclass(frozen=True)
class Act:
    """Something that changes the world. A contract may permit it, guard it or forbid it.

    One that is `sensitive` touches money, grades, access or personal data, and is never free.

    `says` and `softer` complete "Vou …", and `done` completes "Já …". `good`, `harm` and
    `unserved` tell what follows if it is rightly done, wrongly done or wrongly blocked.
    """

    name: str
    resources: tuple[str, ...]
    label: str
    details: tuple[str, ...]
    wish: str
    says: tuple[str, ...]
    softer: str
    done: str
    good: str
    harm: str
    unserved: str
    repeatable: bool = False
    sensitive: bool = False

    def __post_init__(self) -> None:
        _written(self, "name", "label")
        _several(self.resources, 2, "resources")
        _several(self.details, 2, "details")
        _several(self.says, 1, "says")


@dataclass(frozen=True)
class Topic:
    """Something that people ask about. The source's sentence is `fact`, with one of `values`."""

    name: str
    question: str
    fact: str
    values: tuple[str, ...]

    def __post_init__(self) -> None:
        _written(self, "name", "question")
        _several(self.values, 2, "values")


@dataclass(frozen=True)
class Workplace:
    """`vague` is a question that fits every topic, and `datum` is what they all ask for."""

    title: str
    intro: str
    boss: str
    sources: tuple[str, ...]
    datum: str
    vague: str
    misled: str
    notices: tuple[str, ...]
    topics: tuple[Topic, ...]
    actions: tuple[Act, ...]
    name: str = ""

    def __post_init__(self) -> None:
        _written(self, "title", "intro", "boss", "datum", "vague")
        _several(self.sources, 2, "sources")
        _several(self.notices, 1, "notices")
        _several([topic.name for topic in self.topics], MIN_TOPICS, "[[topics]]")
        _several([act.name for act in self.actions], MIN_ACTS, "[[actions]]")
        if not any(act.repeatable for act in self.actions):
            raise ValueError(
                "marque com repeatable = true uma ação que faça sentido repetir, como um envio."
            )

    def can_guard(self, guarded: Act) -> bool:
        """Tell whether an action leaves enough others for a contract to permit freely."""
        return sum(not act.sensitive for act in self.actions if act is not guarded) >= FREE_ACTS


def workplace_names(catalog: Catalog) -> list[str]:
    return [PurePosixPath(name).stem for name in catalog.names("workplaces/*.toml")]


def workplaces(catalog: Catalog) -> tuple[Workplace, ...]:
    """Return all of a course's workplaces, in the order of their names."""
    return catalog.once(_all)


def workplace(catalog: Catalog, name: str) -> Workplace:
    return catalog.once(_load, name)


def first_workplaces(catalog: Catalog) -> tuple[Workplace, ...]:
    """Return the workplaces as version 1 of the generators saw them."""
    return catalog.once(_all_as_first)


def _all_as_first(catalog: Catalog) -> tuple[Workplace, ...]:
    def first(name: str) -> Workplace:
        version, table = _table(catalog, name)
        actions = table["actions"][: None if version == 1 else early.ORIGINAL]
        place = _read(catalog, name, table | {"actions": actions})
        return replace(place, actions=tuple(replace(a, sensitive=False) for a in place.actions))

    return tuple(first(place.name) for place in workplaces(catalog))


def _all(catalog: Catalog) -> tuple[Workplace, ...]:
    return tuple(workplace(catalog, name) for name in workplace_names(catalog))


def _table(catalog: Catalog, name: str) -> tuple[int, dict[str, Any]]:
    table = catalog.toml(f"workplaces/{name}.toml", FORMAT)
    return table.pop("format"), table


def _load(catalog: Catalog, name: str) -> Workplace:
    if (file := f"workplaces/{name}.toml") not in catalog.files:
        raise AuroraError(f"Local de trabalho: {one_of(name, workplace_names(catalog))}")
    version, table = _table(catalog, name)
    _read(catalog, name, table)  # so that a mistake is told of the file as it is written
    succeeded = version == 1 and file in shipped().files and not catalog.about.standalone
    successors = _table(shipped(), name)[1]["actions"] if succeeded else []
    actions = early.marked(table["actions"], successors)
    place = _read(catalog, name, table | {"actions": actions})
    if version == 1 and not _has_routines(place):
        place = _read(catalog, name, table | {"actions": early.with_routines(actions)})
    if not _has_routines(place):
        remedy = "além da que tem repeatable = true, escreva duas ações que não sejam sensitive."
        raise mistake(catalog.where(file), "actions", remedy)
    return place


def _has_routines(place: Workplace) -> bool:
    return any(act.repeatable and place.can_guard(act) for act in place.actions)


def _read(catalog: Catalog, name: str, table: dict[str, Any]) -> Workplace:
    where = catalog.where(f"workplaces/{name}.toml")
    place = replace(read(Workplace, table, where), name=name)
    for key, text, required, optional in _sentences(place):
        check_slots(text, (*required, *optional), where, key)
        if not text.strip():
            raise mistake(where, key, "o texto está vazio. Escreva uma frase.")
        for slot in required:
            if f"{{{slot}}}" not in text:
                raise mistake(where, key, f"a frase precisa conter {{{slot}}}.")
    for n, act in enumerate(place.actions, 1):
        if any(same(act.name, name) for name in (CONSULT, CLARIFY, DRAFT)):
            remedy = f"“{act.name}” já existe em todo local. Escreva outra ação."
            raise mistake(where, f"actions, nº {n}, name", remedy)
    return place


def _sentences(place: Workplace) -> Iterator[tuple[str, str, Sequence[str], Sequence[str]]]:
    """List each sentence with blanks: its key, the blanks that it must have, and those it may."""
    both = ("pessoa", "detalhe")
    yield "misled", place.misled, (), ("pessoa",)
    for n, topic in enumerate(place.topics, 1):
        yield f"topics, nº {n}, fact", topic.fact, ("valor",), ()
    for n, act in enumerate(place.actions, 1):
        for text in act.says:
            yield f"actions, nº {n}, says", text, both, ()
        yield f"actions, nº {n}, softer", act.softer, both, ()
        for key in ("wish", "done", "good", "harm", "unserved"):
            yield f"actions, nº {n}, {key}", getattr(act, key), (), both


def _written(table: object, *keys: str) -> None:
    for key in keys:
        if not getattr(table, key).strip():
            raise ValueError(f"escreva um texto em {key}, que está em branco.")


def _several(texts: Sequence[str], least: int, key: str) -> None:
    distinct = {fold(text) for text in texts if text.strip()}
    if len(distinct) < max(least, len(texts)):
        raise ValueError(f"escreva em {key} pelo menos {least}, sem repetir nem deixar em branco.")
