"""Argument contracts, checked in order: type, size, existence, ownership.

A message never repeats a value that failed, since it could be anything, personal data included.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from aurora.labs.errors import InvalidArgumentError, NotFoundError, NotOwnerError

Arguments = Mapping[str, object]
Owners = Mapping[object, str | None]
"""Every identifier of one kind that exists, with the customer it belongs to, if any."""


class Lookup(StrEnum):
    NONE = ""
    EXISTS = "deve existir"
    OWNED = "deve existir e ser de quem pergunta"


@dataclass(frozen=True)
class Parameter:
    """One argument. `limit` bounds a text's length or a number's value."""

    name: str
    kind: type[str] | type[int]
    limit: int | None
    lookup: Lookup = Lookup.NONE
    optional: bool = False

    @property
    def rule(self) -> str:
        """The contract in words."""
        if self.kind is str:
            form = "texto" + (f" de 1 a {self.limit} caracteres" if self.limit else "")
        else:
            form = "número inteiro" + (f" de 0 a {self.limit}" if self.limit else "")
        return f"{form}, que {self.lookup}" if self.lookup else form

    def check(self, value: object, owners: Owners, customer: str) -> None:
        """Raise the error of the first check that `value` fails."""
        if not isinstance(value, self.kind) or isinstance(value, bool):
            raise InvalidArgumentError(f"“{self.name}” tem o tipo errado. Use {self.rule}.")
        size, least = (len(value), 1) if isinstance(value, str) else (value, 0)
        if size < least or (self.limit is not None and size > self.limit):
            raise InvalidArgumentError(f"“{self.name}” tem o tamanho errado. Use {self.rule}.")
        if self.lookup and value not in owners:
            raise NotFoundError(f"o valor de “{self.name}” não consta do cadastro.")
        if self.lookup is Lookup.OWNED and owners[value] != customer:
            raise NotOwnerError(f"o valor de “{self.name}” não pertence a quem pergunta.")


def validate(
    parameters: Sequence[Parameter],
    arguments: Arguments,
    registry: Mapping[str, Owners] | None = None,
    customer: str = "",
) -> None:
    """Accept exactly the declared arguments, each within its contract."""
    names = [parameter.name for parameter in parameters]
    if not isinstance(arguments, Mapping) or any(name not in names for name in arguments):
        accepted = ", ".join(names) or "nenhum"
        raise InvalidArgumentError(f"há algo que o contrato não prevê. Aceitos: {accepted}.")
    for parameter in parameters:
        if parameter.name in arguments:
            owners = (registry or {}).get(parameter.name, {})
            parameter.check(arguments[parameter.name], owners, customer)
        elif not parameter.optional:
            raise InvalidArgumentError(f"falta “{parameter.name}”.")
