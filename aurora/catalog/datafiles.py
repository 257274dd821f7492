"""Reading the versioned TOML files that hold a course's content."""

import re
import tomllib
import unicodedata
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from typing import Any

from aurora.catalog.checking import mistake
from aurora.decoding import decoded
from aurora.errors import AuroraError

MAX_DEPTH = 32
MAX_NUMBER = 10**15

_TOO_DEEP = "há listas ou tabelas demais, uma dentro da outra."
_TOO_BIG = "há um número grande demais."
_LONG_KEY = re.compile(r"""(?:\. *[\w"'-]+ *){200}""")  # costs tomllib memory by the square
# A course folder repeats the shipped files, and the panel reads them all again after each edit.
_tables = lru_cache(256)(tomllib.loads)


def read_text(path: Path) -> str:
    """Read a file as editors save it, with one kind of line ending and of accented letter."""
    if not path.is_file():
        cause = "é uma pasta, não um arquivo" if path.is_dir() else "o arquivo não existe"
        raise AuroraError(f"{path}: {cause}.")
    try:
        text = decoded(path.read_bytes())
    except AuroraError as error:
        raise AuroraError(f"{path}: {error}") from None
    except OSError as error:
        raise AuroraError(f"Não foi possível ler o arquivo {path}: {error.strerror}.") from None
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text))


def parse_toml(text: str, where: str, newest: int = 1) -> dict[str, Any]:
    """Return a file's tables. `format` stays among them only where there is more than one."""
    if _LONG_KEY.search(text):
        raise mistake(where, "", _TOO_DEEP)
    try:
        data = deepcopy(_tables(text))
    except tomllib.TOMLDecodeError as error:
        raise AuroraError(f"{where}, {_explain(text, str(error))}") from None
    except RecursionError:
        raise mistake(where, "", _TOO_DEEP) from None
    except ValueError:
        raise mistake(where, "", _TOO_BIG) from None
    _check_sizes(data, where)
    version = data.get("format")
    if isinstance(version, int) and version > newest:
        raise mistake(where, "format", "o arquivo é de uma versão mais nova. Atualize o curso.")
    if version not in range(1, newest + 1):
        raise mistake(where, "format", f"comece o arquivo com a linha format = {newest}.")
    if newest == 1:
        del data["format"]
    return data


def read_toml(path: Path, newest: int = 1) -> dict[str, Any]:
    return parse_toml(read_text(path), str(path), newest)


def _check_sizes(value: object, where: str, keys: tuple[str, ...] = (), depth: int = 0) -> None:
    if depth > MAX_DEPTH:
        raise mistake(where, keys[0], _TOO_DEEP)
    if isinstance(value, int) and abs(value) > MAX_NUMBER:
        raise mistake(where, ".".join(keys), _TOO_BIG)
    if isinstance(value, dict):
        for key, part in value.items():
            _check_sizes(part, where, (*keys, key), depth + 1)
    if isinstance(value, list):
        for part in value:
            _check_sizes(part, where, keys, depth + 1)


def _explain(text: str, error: str) -> str:
    """Quote the line that isn't TOML, and guess the remedy from the slips that people make."""
    lines, found = text.split("\n"), re.search(r"at line (\d+)", error)
    if not found and "Unterminated" in error:
        return "no fim do arquivo: faltou fechar as aspas de um texto."
    number = int(found[1]) if found else len(text.rstrip().split("\n"))
    line = lines[number - 1].strip()
    if re.search("overwrite|twice|Duplicate", error):
        remedy = "Esta chave já apareceu antes. Deixe uma só."
    elif re.search("= *[“”‘’]", line):
        remedy = 'Troque as aspas curvas das pontas por aspas retas (").'
    elif "\xa0" in line:
        remedy = "Há nela um espaço especial, de texto colado. Digite os espaços de novo."
    elif re.search(r"= *\d+,\d", line):
        remedy = "Escreva os decimais com ponto, como em 7.5."
    elif "\\" in line:
        remedy = "Dentro de um texto, escreva a barra invertida duas vezes."
    else:
        remedy = (
            'Confira as aspas e os colchetes. Um texto fica assim: chave = "texto". Se ele tem '
            'aspas ou mais de uma linha, use três de cada lado: chave = """texto""".'
        )
    return f"linha {number}: não entendi «{line[:120]}». {remedy}"
