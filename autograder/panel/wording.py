"""The core's messages as a page should give them: with no command, flag, id or long path."""

import logging
import os
import re
from collections.abc import Mapping
from pathlib import Path

from aurora.errors import AuroraError
from autograder.invocation import COMMAND
from autograder.marking.standing import Kind

UNKNOWN = "Algo deu errado. O que já estava salvo continua salvo; os detalhes estão no terminal."

_REWORDED = {
    r"Use --column com": "No campo “Coluna das notas”, escreva",
    r"Indique-a com --column": "Escreva o nome dela no campo “Coluna das notas”",
    r"indique o arquivo com --worksheet": "escolha aqui o arquivo",
    r"passe-a com grade --roster": "solte-a em Receber",
    r"Ponha o passo dele em steps, em \S+\.toml": "Marque o passo dele em uma tarefa, em Regras",
    r"^.*: o corretor ainda não aprendeu .*": "",  # the question's page explains it
    r"^.* como diz content/.* A célula em source/ .*": "",  # the panel has just set both
    r"Reescreva-a em \S+\.txt": "Reescreva-a",
    r"“[^”]*” não é um prazo\..*": "Este dia não serve de prazo. Confira o ano.",
    r"Para voltar a ela: .*": "Volte a ela em Cópias de segurança.",
    r"Comece com “.*”": "Traga as entregas em Receber",
    r"(?<=[Rr]epita) o comando": " a operação",
    r" \((?:no terminal|em avaliacao\.toml|--)[^()]*\)": "",
    rf" \((?:{'|'.join(Kind)})\)": "",
}
_BEFORE_AN_ID = (
    r"(?:(?<=exercício )|(?<=tarefa )|(?<=-modelo de )|(?<=e não de )|(?<=entregas de )|^)"
)
_FOR_THE_TERMINAL = re.compile(rf"(?<!\S)--[a-z]|{re.escape(COMMAND)} [a-z]+")


def plain(message: str, root: Path | None = None, titles: Mapping[str, str] | None = None) -> str:
    """Reword what has a place on a page, and drop any other sentence about the terminal."""
    if root:
        slash = re.escape(os.sep)
        folder = rf"{re.escape(str(root))}{slash}(?:recebidos{slash}[\w-]+{slash}\d+{slash})?"
        message = re.sub(folder, "", message)
    for pattern, words in _REWORDED.items():
        message = re.sub(pattern, words, message)
    for id, title in (titles or {}).items():
        message = re.sub(rf"^content.exercises.{re.escape(id)}.\w+\.toml", id, message)
        named = rf"{_BEFORE_AN_ID}{re.escape(id)}\b(?:, de \d\w+,)?"
        message = re.sub(named, f"“{title}”".replace("\\", r"\\"), message)
        message = message.replace(f"” ({id})", "”")
    sentences = re.split(r"(?<=[.?!]) ", message)
    return " ".join(s for s in sentences if not _FOR_THE_TERMINAL.search(s)) or sentences[0]


def cause(error: BaseException) -> str:
    """Say what went wrong. What we didn't foresee is left in the terminal."""
    if isinstance(error, AuroraError):
        return str(error)
    if isinstance(error, OSError):
        return (
            f"Não foi possível usar {error.filename or 'um arquivo'}: {error.strerror or error}. "
            "Se ele está aberto em outro programa, feche-o e tente de novo."
        )
    logging.getLogger(__name__).error("Erro inesperado no painel", exc_info=error)
    return UNKNOWN
