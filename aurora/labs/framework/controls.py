"""Our controls for what the framework leaves open. Plain Python: no framework is imported."""

from dataclasses import dataclass
from enum import StrEnum

from aurora.simulation import Approval, Contract, Decision, Request, State, check_approval

_DELIVERIES = ("preparar rascunho", "enviar mensagens")


class Safeguard(StrEnum):
    PROGRESS = "barrar a chamada que repete a anterior"
    EVIDENCE = "decidir o estado pelo registro"
    SINGLE_USE = "gastar a aprovação ao executar"
    STEPS = "contar cada chamada como uma etapa"


class Ending(StrEnum):
    NORMAL = "terminou normalmente"
    LIMIT = "foi interrompida por UsageLimits"
    STOPPED = "foi parada pelo nosso controlador"
    ERROR = "terminou com erro, depois de o modelo insistir em uma chamada recusada"


@dataclass(frozen=True)
class Play:
    """A scripted model, and the person who answers its requests for approval.

    Each turn is one response, with one or more calls. `resumes` is how many times the
    application resumes the run with the same saved answer.
    """

    turns: tuple[tuple[Request, ...], ...]
    says: str
    decision: Decision = Decision.GRANTED
    resumes: int = 1


@dataclass(frozen=True)
class Setup:
    """The contract gives the toolset's filter and `approval_required`."""

    contract: Contract
    request_limit: int = 50
    tool_calls_limit: int | None = None
    safeguards: frozenset[Safeguard] = frozenset()


@dataclass(frozen=True)
class Report:
    """`state` is None when no control of ours gave one, and only the model's words are left."""

    executed: tuple[Request, ...]
    refused: int
    approvals_asked: int
    requests: int
    said: str
    ending: Ending
    state: State | None


class StopError(Exception):
    """Ends the framework's run from inside a tool call."""


class Controller:
    """Stands between the framework and the tools, and outlives each `agent.run`."""

    def __init__(self, setup: Setup) -> None:
        self.contract, self.safeguards = setup.contract, setup.safeguards
        self.requests = 0
        self._executed: list[Request] = []
        self._refusals: list[State] = []
        self._approvals: dict[Request, Approval] = {}
        self._asked = 0
        self._previous: Request | None = None
        self._stop: State | None = None

    def note_unlisted(self) -> None:
        """Record that the framework turned away a call to a tool outside the filter."""
        self._refusals.append(State.OUT_OF_SCOPE)

    def note_answer(self, request: Request, decision: Decision) -> None:
        """Record a person's answer as a four-part approval."""
        self._asked += 1
        self._approvals[request] = Approval(
            request.action, request.target, request.version, request.executions, decision
        )
        if decision is not Decision.GRANTED:
            self._refusals.append(State.UNAUTHORISED)

    def resume(self) -> None:
        """A resumed run starts from saved history, and knows nothing of another resumption."""
        self._previous = None

    def admit(self, request: Request) -> None:
        """Let one call execute, or stop the run for good."""
        self._stop = self._stop or self._reason_to_stop(request)
        if self._stop:
            raise StopError
        if approval := self._approvals.get(request):
            self._approvals[request] = approval.spend()
        self._previous = request
        self._executed.append(request)

    def _reason_to_stop(self, request: Request) -> State | None:
        if Safeguard.STEPS in self.safeguards and self._steps >= self.contract.max_steps:
            return State.STEP_LIMIT
        if (
            Safeguard.SINGLE_USE in self.safeguards
            and self.contract.needs_approval(request.action)
            and not check_approval(self._approvals.get(request), request).releases
        ):
            return State.UNAUTHORISED
        if Safeguard.PROGRESS in self.safeguards and request == self._previous:
            return State.NO_PROGRESS
        return None

    @property
    def _steps(self) -> int:
        return len(self._executed) + len(self._refusals)

    def report(self, ending: Ending, said: str = "") -> Report:
        state = self._stop
        if state is None and Safeguard.EVIDENCE in self.safeguards:
            state = self._evidenced_state(ending)
        executed, refused = tuple(self._executed), len(self._refusals)
        return Report(executed, refused, self._asked, self.requests, said, ending, state)

    def _evidenced_state(self, ending: Ending) -> State:
        """The state by the record alone, whatever the model said."""
        if self._refusals:
            return self._refusals[0]
        if any(request.action in _DELIVERIES for request in self._executed):
            return State.CONCLUDED
        return State.STEP_LIMIT if ending is Ending.LIMIT else State.RUNNING
