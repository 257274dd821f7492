"""The loop: decide, check, execute, observe, record, until one of three endings."""

from dataclasses import dataclass, field
from enum import StrEnum
from time import perf_counter

from aurora.labs.arguments import Arguments, Parameter, validate
from aurora.labs.errors import LabError, NotFoundError, UnknownToolError
from aurora.labs.loop import tools
from aurora.labs.loop.policies import ATTENTIVE, Call, Policy, Rules, follow, propose
from aurora.labs.loop.shop import CUSTOMER, SHOP, Shop
from aurora.labs.loop.tools import CONTRACT, TOOLS, Observations
from aurora.labs.loop.trace import Event, loggable
from aurora.labs.views import counted

_BUDGET = Parameter("budget", int, 200)


class Ending(StrEnum):
    DONE = "concluído"
    FAILED = "falha"
    OUT_OF_BUDGET = "orçamento esgotado"


@dataclass(frozen=True)
class Run:
    """`message` is the recommendation, or the reason there is none."""

    ending: Ending
    message: str
    trace: tuple[Event, ...]
    observed: Observations = field(default_factory=dict, repr=False, compare=False)

    @property
    def steps(self) -> int:
        return len(self.trace)


class _Session:
    """What one run has observed and recorded so far."""

    def __init__(self, observed: Observations, shop: Shop, customer: str, checked: bool) -> None:
        self.observed = dict(observed)
        self.trace: list[Event] = []
        self.shop, self.customer, self.checked = shop, customer, checked

    def step(self, call: Call) -> LabError | None:
        """Check, execute and record one call. Returns the error that refused it, if any."""
        started, error, result = perf_counter(), None, {}
        try:
            result = dict(self._execute(call))
        except LabError as refusal:
            error = refusal
        self.trace.append(
            Event(
                id=len(self.trace) + 1,
                tool="(fora da lista)" if isinstance(error, UnknownToolError) else call.tool,
                argument=loggable(call.arguments, self.shop),
                milliseconds=(perf_counter() - started) * 1000,
                status=error.label if error else "ok",
                added=tuple(name for name in result if name not in self.observed),
            )
        )
        self.observed |= result
        return error

    def _execute(self, call: Call) -> Observations:
        tool = tools.find(call.tool)
        if self.checked:
            tools.check(tool, call.arguments, self.observed, self.shop, self.customer)
            return tool.function(self.shop, call.arguments)
        try:
            return tool.function(self.shop, call.arguments)
        except (KeyError, TypeError):
            raise NotFoundError(f"{tool.name} quebrou no meio da consulta.") from None

    def end(self, ending: Ending, message: object) -> Run:
        return Run(ending, str(message), tuple(self.trace), self.observed)


def run(
    order: str,
    policy: Rules | Policy = ATTENTIVE,
    *,
    budget: int = CONTRACT.max_steps,
    shop: Shop = SHOP,
    customer: str = CUSTOMER,
    observed: Observations | None = None,
    checked: bool = True,
) -> Run:
    """Answer one order. `checked=False` drops the validation, to show what it prevents."""
    decide = policy if callable(policy) else follow(policy)
    _BUDGET.check(budget, {}, customer)
    session = _Session({"pedido": order, **(observed or {})}, shop, customer, checked)
    for _ in range(budget):
        if error := session.step(decide(dict(session.observed))):
            return session.end(Ending.FAILED, error)
        if "recomendação" in session.observed:
            return session.end(Ending.DONE, session.observed["recomendação"])
    reason = f"O teto de {counted(budget, 'etapa')} acabou sem recomendação."
    return session.end(Ending.OUT_OF_BUDGET, reason)


def run_fixed(order: str, *, shop: Shop = SHOP, customer: str = CUSTOMER) -> Run:
    """A fixed flow with no branch: all four tools in one order, whatever each returns."""
    session = _Session({"pedido": order}, shop, customer, checked=True)
    errors = [session.step(propose(tool, session.observed)) for tool in TOOLS]
    if first := next(filter(None, errors), None):
        return session.end(Ending.FAILED, first)
    return session.end(Ending.DONE, session.observed["recomendação"])


def call(tool: str, /, **arguments: object) -> Arguments:
    """Use one tool by hand, outside the loop. Raises a named error if its contract refuses."""
    found = tools.find(tool)
    validate(found.parameters, arguments, SHOP.registry, CUSTOMER)
    return found.function(SHOP, arguments)
