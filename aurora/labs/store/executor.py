"""The side that executes. Every control lives here, and none depends on the model behaving."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from aurora.labs.arguments import Parameter, validate
from aurora.labs.errors import (
    LabError,
    OutageError,
    PreconditionError,
    UnconfirmedError,
    UnknownToolError,
)
from aurora.labs.store.actions import ACTIONS, Action, Actions, contract_for
from aurora.labs.store.commands import Command
from aurora.labs.store.database import Store
from aurora.simulation import Approval, Contract, Decision, check_approval

EXECUTED = "executada"
REPEATED = "repetição ignorada"
STANDING_AUTHORITY = "alçada das ações reversíveis"
NOBODY = "ninguém"

_PERSON = Parameter("person", str, 100)
_ENVELOPE = (
    Parameter("action", str, 100),
    Parameter("order", str, 8),
    Parameter("requested_by", str, 100),
    Parameter("intent", str, 500),
    Parameter("key", str, 500, optional=True),
)


@dataclass(frozen=True)
class Receipt:
    status: str
    result: str


@dataclass(frozen=True)
class Executor:
    """`review_hours` is how long it takes for a person to look at what the agent did."""

    store: Store
    actions: Actions = field(default_factory=lambda: ACTIONS)
    review_hours: float = 2
    agent: str = "agente da loja"
    instruction: str = "v3"

    @cached_property
    def contract(self) -> Contract:
        return contract_for(self.actions, self.review_hours)

    def execute(self, command: Command) -> Receipt:
        """Act at most once for each key. A refusal raises, and leaves only its audit entry."""
        _check_envelope(command)
        try:
            with self.store.transaction():
                return self._execute(command)
        except LabError as error:
            self._record(command, NOBODY, f"recusada: {error.label}")
            raise

    def _execute(self, command: Command) -> Receipt:
        action = self.check(command)
        execution = self.store.claim(command.key, command.action, command.order)
        if execution is None:
            self._record(command, NOBODY, REPEATED)
            return Receipt(REPEATED, str(self.store.result_of(command.key)))
        self.check_precondition(command)
        authority = self._authorise(command)
        if command.action in self.store.outages:
            raise OutageError(f"não foi possível {command.action}.")
        result = self.store.apply(execution, action, command.order)
        self._record(command, authority, EXECUTED)
        return Receipt(EXECUTED, result)

    def check(self, command: Command) -> Action:
        """The command's action, if it is on the list and its arguments are valid."""
        _check_envelope(command)
        if command.action not in self.actions:
            known = ", ".join(self.actions)
            raise UnknownToolError(f"“{command.action}” não está na lista ({known}).")
        validate(self.actions[command.action].parameters, command.parameters)
        self.store.status(command.order)
        return self.actions[command.action]

    def check_precondition(self, command: Command) -> None:
        accepted, status = self.actions[command.action].requires, self.store.status(command.order)
        if accepted and status not in accepted:
            raise PreconditionError(
                f"{command.action} exige um pedido {' ou '.join(accepted)},"
                f" e {command.order} está {status}."
            )

    def confirm(self, command: Command, person: str, decision: Decision = Decision.GRANTED) -> None:
        """Store a person's answer about one execution of exactly this command."""
        self.check(command)
        _PERSON.check(person, {}, "")
        self.store.sql(
            "INSERT INTO confirmations (person, action, target, version, decision)"
            " VALUES (?, ?, ?, ?, ?)",
            *(person, command.action, command.order, command.content, decision.value),
        )

    def dry_run(self, commands: Iterable[Command]) -> list[tuple[Command, str]]:
        """What each command would do, found by running them all on a throw-away copy."""
        with self.store.copy() as copy:
            rehearsal = replace(self, store=copy)
            return [(command, rehearsal._rehearse(command)) for command in commands]

    def _rehearse(self, command: Command) -> str:
        try:
            receipt = self.execute(command)
        except UnconfirmedError:
            self.confirm(command, "simulação")
            return f"pediria confirmação e, com ela, {self._rehearse(command)}"
        except LabError as error:
            return f"seria recusada. {error}"
        if receipt.status == REPEATED:
            return "não faria nada: a chave já foi usada."
        effects = ", ".join(effect.name for effect in self.actions[command.action].effects)
        return f"seria executada ({effects})."

    def _authorise(self, command: Command) -> str:
        """Name who authorises the command, spending their confirmation if one is needed."""
        if not self.contract.needs_approval(command.action):
            return STANDING_AUTHORITY
        rows = self.store.sql(
            "SELECT id, person, version, decision, used FROM confirmations"
            " WHERE action = ? AND target = ? ORDER BY version = ? DESC, used, id DESC LIMIT 1",
            *(command.action, command.order, command.content),
        )
        approval = None
        for _, _, version, decision, used in rows:
            approval = Approval(
                command.action, command.order, version, 1, Decision(decision), bool(used)
            )
        if not (status := check_approval(approval, command.request)).releases:
            raise UnconfirmedError(f"{command.action} é irreversível (aprovação {status}).")
        self.store.sql("UPDATE confirmations SET used = 1 WHERE id = ?", rows[0]["id"])
        return str(rows[0]["person"])

    def _record(self, command: Command, authority: str, status: str) -> None:
        self.store.sql(
            "INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(self.store.hour, command.requested_by, self.agent, self.instruction, authority),
            *(command.intent, command.action, command.order, command.content, command.key, status),
        )


def _check_envelope(command: Command) -> None:
    """Refuse a command that couldn't even be written to the audit log."""
    fields = {part.name: getattr(command, part.name) for part in _ENVELOPE}
    validate(_ENVELOPE, {name: value for name, value in fields.items() if value is not None})
