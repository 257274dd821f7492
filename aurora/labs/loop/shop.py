"""The fictional shop that lab 1's tools read."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from aurora.labs.arguments import Lookup, Owners, Parameter


@dataclass(frozen=True)
class Order:
    """`contact` is the personal data that no tool returns and no trace holds."""

    customer: str
    item: str
    destination: str
    contact: str


@dataclass(frozen=True)
class Shop:
    orders: Mapping[str, Order]
    stock: Mapping[str, int]
    days: Mapping[str, int]

    @property
    def registry(self) -> dict[str, Owners]:
        """What exists for each argument name, and whose it is."""
        return {
            "pedido": {code: order.customer for code, order in self.orders.items()},
            "item": dict.fromkeys(self.stock),
            "destino": dict.fromkeys(self.days),
        }

    def with_stock(self, item: str, quantity: int) -> "Shop":
        """The same shop with another quantity of one item."""
        Parameter("item", str, None, Lookup.EXISTS).check(item, self.registry["item"], "")
        Parameter("quantidade", int, 9999).check(quantity, {}, "")
        return replace(self, stock={**self.stock, item: quantity})


CUSTOMER = "C1"
SHOP = Shop(
    orders={
        "P7": Order("C1", "caderno", "Sul", "Cliente Fictícia Um, Rua do Exemplo, 1"),
        "P8": Order("C1", "apostila", "Norte", "Cliente Fictícia Um, Rua do Exemplo, 1"),
        "P9": Order("C2", "mochila", "Nordeste", "Cliente Fictício Dois, Rua do Exemplo, 2"),
    },
    stock={"caderno": 12, "apostila": 0, "mochila": 3},
    days={"Sul": 3, "Norte": 8, "Nordeste": 6},
)
