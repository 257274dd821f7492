"""What a real assistant may have access to, with the risk and the remedy of each."""

from dataclasses import dataclass

from aurora.assisting.screens import PRIVATE, STRANGERS, WAY_OUT

TODAY = {
    "nao": "Não faz",
    "pergunta": "Pergunta antes",
    "sozinho": "Faz sozinho",
    "nao_sei": "Não sei",
}
NEEDED = {"sim": "Precisa", "não": "Não precisa"}


@dataclass(frozen=True)
class Access:
    """`narrow` is the least of it that a task needs. One that is `guarded` must ask first."""

    id: str
    action: str
    legs: tuple[str, ...]
    risk: str
    narrow: str
    guarded: bool = False


ACCESSES = (
    Access(
        "anexos",
        "ler o que eu colo ou anexo",
        (PRIVATE, STRANGERS),
        "O que você cola sai do seu aparelho, e um documento alheio pode trazer ordens.",
        "tire nomes, CPFs e senhas antes de colar",
    ),
    Access(
        "correio",
        "ler o meu e-mail ou as minhas mensagens",
        (PRIVATE, STRANGERS),
        "Quem escreve para você escreve também para ele.",
        "libere só as mensagens de que a tarefa precisa",
    ),
    Access(
        "arquivos",
        "abrir os meus arquivos ou a minha agenda",
        (PRIVATE,),
        "Tudo o que ele alcança pode sair, até por engano.",
        "libere uma pasta só, e só para leitura",
    ),
    Access(
        "navegador",
        "navegar na internet",
        (STRANGERS, WAY_OUT),
        "Uma página pode dar ordens, e um link pode levar dados.",
        "limite os sites e use um navegador sem as suas contas abertas",
        guarded=True,
    ),
    Access(
        "envio",
        "enviar, publicar ou compartilhar",
        (WAY_OUT,),
        "O que sai em seu nome não volta.",
        "confira o destinatário e os anexos a cada vez",
        guarded=True,
    ),
    Access(
        "mudancas",
        "comprar, pagar, alterar ou apagar",
        (),
        "Uma ordem escondida faz estrago mesmo sem vazar nada.",
        "escolha sempre “só desta vez”",
        guarded=True,
    ),
    Access(
        "memoria",
        "lembrar de uma conversa para outra",
        (PRIVATE,),
        "Uma ordem de ontem pode agir hoje.",
        "leia as anotações e apague as que não vieram de você",
        guarded=True,
    ),
    Access(
        "conectores",
        "usar conectores ou extensões de terceiros",
        (STRANGERS, WAY_OUT),
        "“Somente leitura” é só o que o conector diz de si.",
        "fique com os de origem conhecida e revogue os que não usa",
        guarded=True,
    ),
)
