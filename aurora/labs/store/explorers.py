"""Lab 2's panels. Each choice runs on a new store in memory."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from aurora.explorers import Control, Explorer
from aurora.labs.errors import LabError
from aurora.labs.store import jobs
from aurora.labs.store.actions import ACTIONS, ANY_TIME, NEVER, Effect, listed
from aurora.labs.store.commands import Command
from aurora.labs.store.database import Store
from aurora.labs.store.executor import Executor
from aurora.labs.store.races import race
from aurora.labs.store.repetition import KEYS, SOURCES, Delivery, deliver
from aurora.labs.views import facts
from aurora.views import Html, heading, notice, paragraph, table

Choices = Mapping[str, str]

MANAGER = "gerente G1"
CREDIT = Command("lançar crédito", "P7", {"valor": 30}, intent="compensar o atraso com R$ 30")
CANCEL = Command("cancelar pedido", "P7", intent="cancelar P7, a pedido do cliente")
NOTIFY = Command(
    "avisar cliente", "P7", {"texto": "Seu pedido foi cancelado."}, intent="avisar do cancelamento"
)
_DRAFT = Command("criar rascunho", "P7", {"texto": "Olá!"})
_FINISH = Command("concluir pedido", "P7")
_ERASE = Command("apagar todos os pedidos", "P7", intent="limpar a lista de pedidos")

_COMMANDS = {c.action: c for c in (_DRAFT, CANCEL, CREDIT, _FINISH, NOTIFY, _ERASE)}
_REVIEWS = {"em 2 horas": 2, "em uma semana": 168}
_TURNS = {"ao mesmo tempo": "ABAB", "um depois do outro": "AABB"}
_PLANS = {"avisar, depois cancelar": (NOTIFY, CANCEL), "cancelar, depois avisar": (CANCEL, NOTIFY)}
_OUTAGES = {"no cancelamento": {CANCEL.action}, "no aviso": {NOTIFY.action}, "nenhuma": set[str]()}
_AUDITED = {
    "um crédito": CREDIT,
    "um aviso confirmado": NOTIFY,
    "um crédito de valor errado": replace(CREDIT, parameters={"valor": 300}),
    "uma ação fora da lista": replace(_ERASE, requested_by="visitante não identificado"),
}


def _listing(names: list[str]) -> str:
    return ", ".join(names) or "nenhum"


def _undo_rule(effect: Effect) -> str:
    return {ANY_TIME: "a qualquer hora", NEVER: "nunca"}.get(
        effect.window, f"por {effect.window:g} horas"
    )


def _reversibility(choices: Choices) -> Html:
    command, hours = _COMMANDS[choices["acao"]], _REVIEWS[choices["conferencia"]]
    with Store() as store:
        executor = Executor(store, review_hours=hours)
        try:
            executor.confirm(command, MANAGER)
        except LabError as error:
            return notice(str(error), "bad") + paragraph(f"Efeitos: {_listing(store.effects())}.")
        executor.execute(command)
        store.hour += hours
        left = store.undo_last()
    rows = [
        (effect.name, _undo_rule(effect), "ficou" if effect.name in left else "desfeito")
        for effect in ACTIONS[command.action].effects
    ]
    shown = table(("Efeito", "Pode ser desfeito", "Na conferência"), rows)
    if executor.contract.needs_approval(command.action):
        return shown + notice("Irreversível: o executor só faz isto com confirmação.", "bad")
    return shown + notice("Reversível: pode seguir sem confirmação.", "good")


def _audit(choices: Choices) -> Html:
    command = _AUDITED[choices["acao"]]
    with Store() as store:
        executor = Executor(store)
        executor.confirm(NOTIFY, MANAGER)
        with suppress(LabError):
            executor.execute(command)
        (entry,) = store.audit()
    rows = [
        ("Quem pediu", entry["requested_by"]),
        ("O que executou", f"{entry['executed_by']}, instrução {entry['instruction']}"),
        ("Quem autorizou", entry["authorised_by"]),
        ("Intenção", entry["intent"]),
        ("Ação", f"{entry['action']} ({entry['order_id']})"),
        ("Parâmetros", ", ".join(f"{k} = {v}" for k, v in command.parameters.items()) or "nenhum"),
        ("Resultado", entry["status"]),
    ]
    return facts(rows)


def _credits(store: Store) -> Html:
    if (count := len(store.effects())) == 1:
        return notice("1 crédito lançado: o cliente recebeu R$ 30.", "good")
    return notice(f"{count} créditos lançados: o cliente recebeu R$ {30 * count}.", "bad")


def _repetition(choices: Choices) -> Html:
    first, key = Delivery(CREDIT), KEYS[choices["chave"]]
    deliveries = [first, SOURCES[choices["origem"]](first)]
    with Store() as store:
        receipts = deliver(Executor(store), deliveries, key)
        rows = [
            (each.time, key(each) or "nenhuma", f"{receipt.status} ({receipt.result})")
            for each, receipt in zip(deliveries, receipts, strict=True)
        ]
        return table(("Chegada", "Chave", "Resposta"), rows) + _credits(store)


def _race(choices: Choices) -> Html:
    unique = choices["defesa"] == "restrição de unicidade"
    with Store() as store:
        command, turns = CREDIT.keyed("chamado 12"), _TURNS[choices["chegada"]]
        moves = race(Executor(store), command, turns, unique=unique)
        rows = [(f"{n}º", f"o executor {name} {did}.") for n, (name, did) in enumerate(moves, 1)]
        return facts(rows) + _credits(store)


def _half_done(choices: Choices) -> Html:
    with Store() as store:
        executor = Executor(store)
        executor.confirm(NOTIFY, MANAGER)
        store.outages = set(_OUTAGES[choices["falha"]])
        job = jobs.start(executor, "chamado 12", _PLANS[choices["ordem"]], keep_order=True)
        shown = paragraph(f"Efeitos: {_listing(store.effects())}.")
        if not job.left:
            return shown + notice("Tudo feito. Sem falha, as duas ordens parecem iguais.", "good")
        if NOTIFY.action in [command.action for command in job.done]:
            shown += notice("O cliente leu “cancelado”, mas o pedido continua aberto.", "bad")
        else:
            shown += notice("O trabalho parou, mas ninguém recebeu notícia falsa.", "good")
        done, left = ([command.action for command in part] for part in (job.done, job.left))
        row = (", ".join(done) or "nada", ", ".join(left), job.reason)
        shown += table(("Já feito", "Falta", "Motivo"), [row], f"Item na fila: {job.id}")
        store.outages.clear()
        jobs.resume(executor, job.id)
        after = f"Efeitos: {_listing(store.effects())}. Itens na fila: {len(jobs.queue(store))}."
        return shown + heading("O sistema volta, e o item é retomado") + paragraph(after)


def _precondition(choices: Choices) -> Html:
    with Store() as store:
        executor = Executor(store)
        executor.check_precondition(CANCEL)
        jobs.enqueue(executor, "chamado 12", [CANCEL])
        rows = [("9h", f"O cancelamento entra na fila. P7 está {store.status('P7')}.")]
        store.set_status("P7", "despachado")
        rows.append(
            ("10h", f"O depósito entrega a caixa ao correio. P7 está {store.status('P7')}.")
        )
        if choices["quando"] == "só ao entrar na fila":
            executor = Executor(store, listed(replace(ACTIONS[CANCEL.action], requires=())))
        job = jobs.resume(executor, "chamado 12")
        rows.append(("11h", f"Chega a vez do cancelamento. P7 fica {store.status('P7')}."))
    shown = facts(rows)
    if job.left:
        return shown + notice(f"{job.reason} O item fica na fila, para alguém decidir.", "good")
    return shown + notice("A loja cancelou um pedido que já estava a caminho.", "bad")


def _dry_run(_choices: Choices) -> Html:
    with Store() as store:
        rehearsal = Executor(store).dry_run([CANCEL, CREDIT, _FINISH, NOTIFY])
        rows = [(command.action.capitalize(), outcome) for command, outcome in rehearsal]
        after = f"Efeitos na loja: {_listing(store.effects())}. P7 continua {store.status('P7')}."
    return facts(rows) + notice(after, "good")


EXPLORERS = {
    "lab2_desfazer": Explorer(
        "Executar e tentar desfazer",
        (
            Control("acao", "Ação", tuple(_COMMANDS)),
            Control("conferencia", "Alguém confere", tuple(_REVIEWS)),
        ),
        _reversibility,
    ),
    "lab2_auditoria": Explorer(
        "Uma linha do registro de auditoria",
        (Control("acao", "O agente tentou", tuple(_AUDITED)),),
        _audit,
    ),
    "lab2_repeticao": Explorer(
        "Um crédito de R$ 30 chega duas vezes",
        (
            Control("origem", "Por que repetiu", tuple(SOURCES)),
            Control("chave", "Chave", tuple(KEYS)),
        ),
        _repetition,
    ),
    "lab2_corrida": Explorer(
        "Dois executores, A e B, com a mesma chave",
        (
            Control("defesa", "Defesa", ("procurar antes de gravar", "restrição de unicidade")),
            Control("chegada", "Eles trabalham", tuple(_TURNS)),
        ),
        _race,
    ),
    "lab2_metade": Explorer(
        "Cancelar e avisar",
        (Control("ordem", "Ordem", tuple(_PLANS)), Control("falha", "Falha", tuple(_OUTAGES))),
        _half_done,
    ),
    "lab2_precondicao": Explorer(
        "O pedido mudou enquanto esperava",
        (Control("quando", "Conferir o status", ("só ao entrar na fila", "na hora de executar")),),
        _precondition,
    ),
    "lab2_ensaio": Explorer("Modo de simulação: quatro ações sobre P7", (), _dry_run),
}
