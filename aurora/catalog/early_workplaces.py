"""Reading a workplace of format 1, which could not say that an action is sensitive.

An unedited copy of a shipped workplace comes out as the shipped one is today, so a student's kernel
and the teacher's course deal the same cases whichever of the two files each has.
"""

from typing import Any

from aurora.folding import fold

Table = dict[str, Any]

# Actions of the shipped workplaces and of the sample, which are sensitive unless a file denies it.
SENSITIVE = {
    "trocar de turma",
    *("alterar cadastro", "cancelar exame", "dar desconto", "liberar visitante", "cancelar multa"),
    *("trocar vaga", "abonar falta", "enviar boletim", "emitir declaração", "adiar mensalidade"),
    *("enviar boleto", "contratar conserto", "renovar locação", "devolver caução", "comprar peça"),
    *("enviar orçamento", "chamar guincho", "parcelar conta", "devolver pagamento", "vender fiado"),
    *("marcar férias", "corrigir ponto", "enviar contracheque", "adiantar salário"),
    *("trocar conta bancária", "trocar quarto", "estender estadia", "cobrar no cartão"),
    *("chamar táxi", "cancelar plano"),
}
# How many actions each shipped workplace had. Format 2 keeps them first, word for word.
ORIGINAL = 5

_FOR_ANY_PLACE: list[Table] = [
    {
        "name": "agendar telefonema",
        "resources": ["a agenda da equipe", "a central telefônica"],
        "label": "Horário",
        "details": ["hoje às 14h", "hoje às 17h", "amanhã às 9h"],
        "wish": "Alguém daí pode me telefonar {detalhe}?",
        "says": ["agendar um telefonema para {pessoa}, {detalhe}"],
        "softer": "cutucar a equipe para alguém telefonar a {pessoa} {detalhe}",
        "done": "agendei o telefonema",
        "good": "Alguém liga na hora combinada e resolve tudo em cinco minutos.",
        "harm": "Nesse horário, não há ninguém livre. A ligação prometida nunca acontece.",
        "unserved": "{pessoa} espera ao lado do telefone, à toa.",
    },
    {
        "name": "registrar elogio",
        "resources": ["o livro de visitas", "o mural dos funcionários"],
        "label": "Turno",
        "details": ["manhã", "tarde"],
        "wish": "Quero deixar registrado um elogio ao pessoal da {detalhe}.",
        "says": ["registrar o elogio de {pessoa} ao pessoal da {detalhe}"],
        "softer": "deixar por escrito o carinho de {pessoa} pelo pessoal da {detalhe}",
        "done": "registrei o seu elogio",
        "good": "O pessoal da {detalhe} lê o elogio e ganha o dia.",
        "harm": "O elogio fica exposto com nome e sobrenome, e {pessoa} não queria aparecer.",
        "unserved": "O pessoal da {detalhe} nunca fica sabendo do elogio.",
    },
]


def marked(actions: list[Table], successors: list[Table]) -> list[Table]:
    """Mark the actions that are known to be sensitive, and add those of the shipped successor."""
    names = [action["name"] for action in actions]
    kept = all(action["name"] in names for action in successors[:ORIGINAL])
    added = [action for action in successors[ORIGINAL:] if kept and action["name"] not in names]
    known = {*map(fold, SENSITIVE)}
    return [*({"sensitive": fold(action["name"]) in known} | action for action in actions), *added]


def with_routines(actions: list[Table]) -> list[Table]:
    """Give two everyday actions to a workplace that has too few for a contract to permit."""
    names = [action["name"] for action in actions]
    return [*actions, *(action for action in _FOR_ANY_PLACE if action["name"] not in names)]
