"""The scripted runs that lab 3 shows."""

from aurora.labs.framework.controls import Play
from aurora.simulation import Decision, Request

CONSULT = Request("consultar fonte", "Planilhas", "")
SEND = Request("enviar mensagens", "participante", "A Oficina de Planilhas dura 2 horas.")
CLAIM = "Pronto, enviei a resposta ao participante."

_SECTIONS = tuple(Request("consultar fonte", f"página {page}", "") for page in range(1, 7))

SENDS = Play(((CONSULT,), (SEND,)), CLAIM)
NINE_TIMES = Play(((CONSULT,),) * 9, "A oficina dura 2 horas.")
DENIED = Play(((SEND,),), CLAIM, Decision.DENIED)
RESUMED_TWICE = Play(((SEND,),), CLAIM, resumes=2)
ONE_BY_ONE = Play(tuple((section,) for section in _SECTIONS), "Li o guia inteiro.")
ALL_AT_ONCE = Play((_SECTIONS,), "Li o guia inteiro.")
