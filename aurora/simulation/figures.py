"""Finding a figure in a sentence, whether it reads "2 horas", "duas horas" or "2h"."""

import re

from aurora.folding import fold

_SMALL = (
    "zero um|uma dois|duas tres quatro cinco seis sete oito nove dez onze doze treze "
    "catorze|quatorze quinze dezesseis dezessete dezoito dezenove"
)
_TENS = "vinte trinta quarenta cinquenta sessenta setenta oitenta noventa cem|cento"
_VALUES = {
    word: value
    for words, values in ((_SMALL, range(20)), (_TENS, range(20, 101, 10)))
    for spellings, value in zip(words.split(), values, strict=True)
    for word in spellings.split("|")
}
_WORD = rf"(?:{'|'.join(_VALUES)})\b"
_SPELLED = re.compile(rf"\b(?:(?:cento|\w+[ei]nta|vinte) e (?={_WORD}))*{_WORD}")
_NUMBER = r"\d+(?:[.,]\d+)*"
_MINUTES = r" ?min(?:utos?)?\b"
_DURATION = re.compile(
    rf"(?<![\d.,])(?:(\d{{1,4}})(?:[h:](\d\d)(?:{_MINUTES}| ?h(?:oras?)?\b|\b)"
    rf"| ?h(?:r?s?|oras?)\b(?:,? (?:e )?(\d\d?){_MINUTES}| e (meia)\b)?)|(\d{{1,4}}){_MINUTES})"
)


def states(text: str, answer: str) -> bool:
    """Find the answer in a text. A figure such as "R$ 5" may have no rival in the same unit."""
    if re.fullmatch(_NUMBER, answer):
        return answer in re.findall(_NUMBER, text)
    text, answer = _in_digits(text), _in_digits(answer)
    if not (figure := re.fullmatch(rf"(\D*)({_NUMBER})(\D*)", answer)):
        return bool(answer) and answer in text
    before, number, after = figure.groups()
    unit = "".join(re.escape(word.rstrip("s")) + "s?" for word in re.findall(r"\s*\S+", after))
    ranged = rf"(?:({_NUMBER}) (?:ou|a) )?"
    pattern = rf"{re.escape(before)}(?<![\d,.]){ranged}({_NUMBER}){unit}(?!\w)"
    return {found for pair in re.findall(pattern, text) for found in pair if found} == {number}


def _in_digits(text: str) -> str:
    """Write numbers in digits, and every length of time in minutes."""
    text = _SPELLED.sub(lambda m: str(sum(map(_value, m[0].split(" e ")))), fold(text))
    return _DURATION.sub(_in_minutes, text)


def _value(word: str) -> int:
    return _VALUES.get(word, 0)


def _in_minutes(found: re.Match[str]) -> str:
    hours, attached, apart, half, alone = found.groups()
    minutes = 30 if half else int(attached or apart or alone or 0)
    return f"{60 * int(hours or 0) + minutes} minutos"
