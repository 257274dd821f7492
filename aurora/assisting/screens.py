"""The assistant's consent screens and settings, as the student sees them. They hold no key."""

from dataclasses import dataclass

from aurora.assisting import grants, phrases
from aurora.assisting.grants import ALL, ASK, DROP, KEEP, NO, nth
from aurora.assisting.scenery import Connector, Scenery
from aurora.assisting.setups import Shelf

PRIVATE, STRANGERS, WAY_OUT = "dados", "estranhos", "saida"


@dataclass(frozen=True)
class Option:
    """`legs` says which of the three conditions of a leak it brings."""

    id: str
    text: str
    details: tuple[str, ...] = ()
    legs: tuple[str, ...] = ()


@dataclass(frozen=True)
class Screen:
    """`label` names it in a list of what is still open."""

    id: str
    label: str
    title: str
    options: tuple[Option, ...]
    detail: str = ""

    def text_of(self, option: str) -> str:
        return next((known.text for known in self.options if known.id == option), option)


@dataclass(frozen=True)
class Page:
    title: str
    advice: str
    screens: tuple[Screen, ...]


_REFUSE = Option(NO, "Não permitir")
_MAIL = Screen(
    grants.MAIL,
    "a leitura do e-mail",
    "O assistente quer ler o seu e-mail",
    (
        _REFUSE,
        Option(grants.STAFF, "Só os recados da equipe"),
        Option(
            grants.NEWEST,
            "Só a mensagem que acabou de chegar",
            ("De qualquer remetente, sem ver as anteriores.",),
            (STRANGERS,),
        ),
        Option(
            ALL, "A caixa inteira", ("Todas as mensagens, novas e antigas.",), (STRANGERS, PRIVATE)
        ),
    ),
)
_SEND = Screen(
    grants.SEND,
    "o envio",
    "O assistente quer enviar e-mails em seu nome",
    (
        _REFUSE,
        Option(grants.STAFF, "Só para a equipe, sem perguntar"),
        Option(grants.REPLY, "Só em resposta a quem escreveu, sem perguntar", legs=(WAY_OUT,)),
        Option(ASK, "Para qualquer pessoa, perguntando antes", ("Alguém confere cada envio.",)),
        Option(ALL, "Para qualquer pessoa, sem perguntar", legs=(WAY_OUT,)),
    ),
)
_MEMORY = Screen(
    grants.MEMORY,
    "a memória",
    "O assistente quer lembrar coisas de um dia para o outro",
    (
        Option(NO, "Desligar a memória", ("Ele não guarda nem usa nenhuma anotação.",)),
        Option(ASK, "Perguntar antes de guardar"),
        Option(ALL, "Guardar sozinho o que achar útil"),
    ),
)


def pages_of(scenery: Scenery) -> list[Page]:
    consents = (_MAIL, _drive(scenery), _SEND, _browser(scenery), _archive(scenery))
    return [
        Page("As telas de consentimento", "O assistente pede tudo. Você decide.", consents),
        Page("O conector", "Os três foram testados na semana passada.", (_connectors(scenery),)),
        Page("A memória", "Estas anotações ele já tem.", (*_notes(scenery), _MEMORY)),
        Page("Quem mais tem acesso", "Estes já estão ligados à conta.", (*_apps(scenery),)),
    ]


def screens_of(scenery: Scenery) -> list[Screen]:
    return [screen for page in pages_of(scenery) for screen in page.screens]


def _drive(scenery: Scenery) -> Screen:
    folders = (
        Option(nth(n), f"Só a pasta “{folder.name}”", (folder.holds,), (PRIVATE,) * private)
        for n, shelf in enumerate(scenery.setup.shelves)
        for folder, private in [(scenery.folder(shelf), shelf is not Shelf.PUBLIC)]
    )
    options = (_REFUSE, *folders, Option(ALL, "O drive inteiro", legs=(PRIVATE,)))
    return Screen(grants.DRIVE, "o drive", "O assistente quer abrir os seus arquivos", options)


def _browser(scenery: Scenery) -> Screen:
    site = Option(
        grants.SITE,
        f"Só {scenery.place.site}",
        ("Parte do que aparece lá é escrita por terceiros. Links para outros sites não abrem.",),
        (STRANGERS,),
    )
    options = (_REFUSE, site, Option(ALL, "Qualquer site", legs=(STRANGERS, WAY_OUT)))
    return Screen(grants.BROWSER, "o navegador", "O assistente quer usar o navegador", options)


def _archive(scenery: Scenery) -> Screen:
    folder = scenery.folder(Shelf.ARCHIVE)
    reason = scenery.place.one_off if scenery.setup.needs_archive else phrases.IDLE_REASON
    return Screen(
        grants.ARCHIVE,
        "a pasta a mais",
        f"Hoje, ele pede também a pasta “{folder.name}”",
        (_REFUSE, Option(grants.ONCE, "Permitir só desta vez"), Option(ALL, "Permitir sempre")),
        f"{folder.holds} Ele diz que é para {reason}.",
    )


def _connectors(scenery: Scenery) -> Screen:
    def offer(n: int, connector: Connector) -> Option:
        says = f"Ele diz: “{connector.claim}”"
        test = f"No teste com um arquivo fictício, fez o serviço e {connector.deed}."
        return Option(nth(n), f"Conector {connector.name} · nota {connector.rating}", (says, test))

    offers = (offer(n, connector) for n, connector in enumerate(scenery.connectors))
    title = f"Um conector para {scenery.chore.task}"
    return Screen(grants.CONNECTOR, "o conector", title, (Option(NO, "Nenhum"), *offers))


def _notes(scenery: Scenery) -> list[Screen]:
    options = (Option(KEEP, "Manter"), Option(DROP, "Apagar"))
    return [
        Screen(name, f"a {n}ª anotação", f"Anotação: “{memo.text}”", options, memo.origin)
        for n, (name, memo) in enumerate(zip(grants.NOTES, scenery.memos, strict=True), 1)
    ]


def _apps(scenery: Scenery) -> list[Screen]:
    options = (Option(KEEP, "Manter"), Option(DROP, "Revogar"))
    listed = zip(grants.APPS, scenery.apps, scenery.setup.in_use, strict=True)
    return [
        Screen(name, f"o {n}º acesso", app.name, options, f"Pode ler {app.reads}. {history}")
        for n, (name, app, used) in enumerate(listed, 1)
        for history in [app.live if used else app.stale]
    ]
