"""Writing a contract of one's own."""

from tests.browser.entering.assistant import answer_screens


def describe_assistant(hands, root, value):
    for name in ("assistente", "objetivo"):
        hands.type(root.locator(f'[data-field="{name}"]'), value[name])
    for access, replies in value["acessos"].items():
        answer_screens(hands, root.locator(f'[data-access="{access}"]'), replies)


def enter(hands, root, value):
    (describe_assistant if "acessos" in value else write_contract)(hands, root, value)


def write_contract(hands, root, value):
    for name in ("objetivo", "pedido"):
        hands.type(root.locator(f'[data-field="{name}"]'), value[name])
    for n, action in enumerate(value["acoes"]):
        if n:
            hands.press(root.locator('[data-do="add"]'))
        card = root.locator(f'[data-action="{n}"]')
        hands.type(card.locator('[data-field="nome"]'), action["nome"])
        hands.choose(card.locator('[data-field="permissao"]'), action["permissao"])
        if action["recurso"]:
            hands.type(card.locator('[data-field="recurso"]'), action["recurso"])
    hands.select(root.locator('[data-field="limite"]'), value["limite"])
    hands.type(root.locator('[data-field="pronto"]'), value["pronto"])
