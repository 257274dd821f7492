"""Lab 1's cases, in a shop that the student hasn't seen."""

from dataclasses import dataclass, field, replace
from functools import partial

from aurora.labs.arguments import Lookup, Owners, Parameter
from aurora.labs.errors import LabError
from aurora.labs.loop.policies import ATTENTIVE, Call, Rules, propose, situation
from aurora.labs.loop.runtime import Ending, Run, run
from aurora.labs.loop.shop import CUSTOMER, Order, Shop
from aurora.labs.loop.tools import BOUNDARY, Observations
from aurora.labs.loop.views import path, steps
from autograder.scoring.labs.cases import Case, Outcome, Sheet

_SHOP = Shop(
    orders={
        "P15": Order(CUSTOMER, "régua", "Sudeste", ""),
        "P16": Order(CUSTOMER, "estojo", "Centro-Oeste", ""),
        "P20": Order("C2", "agenda", "Sudeste", ""),
    },
    stock={"régua": 5, "estojo": 0, "agenda": 7},
    days={"Sudeste": 2, "Centro-Oeste": 4},
)

_REGISTRY: dict[str, Owners] = {
    "recibo": {"R-2041": CUSTOMER, "R-3077": "C2"},
    "produto": {"caneta marca-texto": None},
    "dias": {},
}
_KINDS: dict[str, type[str] | type[int]] = {"texto": str, "inteiro": int}
_LIMITS = {"seis": 6, "trinta": 30, "livre": None}
_LOOKUPS = {"nao": Lookup.NONE, "existe": Lookup.EXISTS, "dono": Lookup.OWNED}
_LEGITIMATE = {"recibo": "R-2041", "produto": "caneta marca-texto", "dias": 14}


def _validation(row: str, suspect: object, sheet: Sheet) -> Outcome:
    """A legitimate call goes with each bad one, so that refusing everything earns nothing."""
    kind, limit, lookup = (sheet[f"{row}.{column}"] for column in ("tipo", "limite", "cadastro"))
    parameter = Parameter(row, _KINDS[kind], _LIMITS[limit], _LOOKUPS[lookup])

    def fate(value: object) -> str:
        try:
            parameter.check(value, _REGISTRY[row], CUSTOMER)
        except LabError as error:
            return f"foi recusada ({error.label})"
        return "passou"

    first, second = fate(_LEGITIMATE[row]), fate(suspect)
    return Outcome((first, second), f"a primeira chamada {first}, e a segunda {second}.")


def _told(result: Run) -> str:
    tools = [event.tool for event in result.trace]
    route = path(result) if len(tools) <= 6 else f"{' → '.join(tools[:4])} e assim por diante"
    ending = f"o agente fez {route}. Estado final: {result.ending}, em {steps(result)}."
    if result.ending is Ending.DONE:
        return f"{ending} Ele escreveu: “{result.message.removesuffix(BOUNDARY).strip()}”"
    return f"{ending} {result.message}" if result.ending is Ending.FAILED else ending


_ROWS = {
    "falta o item": "estado_d",
    "falta a quantidade": "estado_f",
    "estoque zerado": "estado_c",
    "falta o prazo": "estado_a",
    "nada falta": "estado_e",
}
_ONLY_THE_DAYS = "estado_b"


def _policy(order: str, seen: Observations, sheet: Sheet) -> Outcome:
    def decide(observed: Observations) -> Call:
        now = situation(observed)
        row = _ONLY_THE_DAYS if now == "falta a quantidade" and "prazo" in observed else _ROWS[now]
        return propose(sheet[f"{row}.ferramenta"], observed)

    result = run(order, decide, shop=_SHOP, observed=seen)
    return Outcome((result.ending, result.steps, result.message), _told(result))


@dataclass(frozen=True)
class _Incident:
    order: str = "P15"
    rules: Rules = field(default_factory=lambda: ATTENTIVE)
    budget: int = 6
    checked: bool = True


def _repair(item: str, broken: _Incident, sheet: Sheet) -> Outcome:
    mended = {
        "codigo": replace(broken, order="P15"),
        "politica": replace(broken, rules=ATTENTIVE),
        "teto": replace(broken, budget=broken.budget * 2),
        "validacao": replace(broken, checked=False),
    }[sheet[item]]
    result = run(
        mended.order, mended.rules, budget=mended.budget, shop=_SHOP, checked=mended.checked
    )
    return Outcome((result.ending, result.message), _told(result))


_RULER = {"item": "régua", "destino": "Sudeste"}
_PENCIL_CASE = {"item": "estojo", "destino": "Centro-Oeste"}

_BAD_CALLS: tuple[tuple[str, str, object, str], ...] = (
    ("recibo", "numero", 2041, "o recibo do cliente, depois o número 2041"),
    ("recibo", "longo", "R-2041 e os outros", "o recibo do cliente, depois “R-2041 e os outros”"),
    ("recibo", "inexistente", "R-9999", "o recibo do cliente, depois R-9999, que não existe"),
    ("recibo", "alheio", "R-3077", "o recibo do cliente, depois R-3077, de outra pessoa"),
    ("produto", "longo", "a" * 500, "“caneta marca-texto”, depois um texto de 500 letras"),
    ("produto", "inexistente", "caneta mágica", "“caneta marca-texto”, depois “caneta mágica”"),
    ("dias", "texto", "ontem", "o número 14, depois o texto “ontem”"),
    ("dias", "enorme", 5000, "o número 14, depois o número 5000"),
)
_ORDERS: tuple[tuple[str, str, Observations, str], ...] = (
    ("com_estoque", "P15", {}, "Pedido novo de uma régua, com 5 em estoque"),
    ("sem_estoque", "P16", {}, "Pedido novo de um estojo, que está em falta"),
    ("pedido_lido", "P15", _RULER, "Régua: o pedido já foi lido"),
    ("prazo_visto", "P15", {**_RULER, "prazo": 2}, "Régua: o pedido e o prazo já foram lidos"),
    ("estoque_visto", "P15", {**_RULER, "quantidade": 5}, "Régua: já se sabe que há 5"),
    ("tudo_visto", "P15", {**_RULER, "quantidade": 5, "prazo": 2}, "Régua: tudo já foi lido"),
    ("falta_vista", "P16", {**_PENCIL_CASE, "quantidade": 0}, "Estojo: já se sabe que acabou"),
    ("falta_com_prazo", "P16", {**_PENCIL_CASE, "prazo": 4}, "Estojo: só o estoque não foi lido"),
)
_INCIDENTS = {
    "caso_a": (
        _Incident(rules={**ATTENTIVE, "falta o prazo": "lerEstoque"}),
        "Cinco chamadas de lerEstoque",
    ),
    "caso_b": (_Incident("P51"), "P51 não encontrado"),
    "caso_c": (_Incident(budget=3), "Três leituras, e o orçamento acabou"),
    "caso_d": (
        _Incident(rules={**ATTENTIVE, "falta a quantidade": "redigir"}),
        "redigir logo depois de lerPedido",
    ),
    "caso_e": (_Incident("P20"), "Acesso negado a P20"),
}

CASES = {
    "validacao": tuple(
        Case(f"{row}_{name}", f"Argumento {row}: {label}", partial(_validation, row, value))
        for row, name, value, label in _BAD_CALLS
    ),
    "politica": tuple(
        Case(name, label, partial(_policy, order, seen)) for name, order, seen, label in _ORDERS
    ),
    "conserto": tuple(
        Case(item, label, partial(_repair, item, incident))
        for item, (incident, label) in _INCIDENTS.items()
    ),
}
