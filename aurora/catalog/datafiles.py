"""Reading the versioned TOML files that hold a course's content."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from aurora.catalog.checking import mistake
from aurora.errors import AuroraError


def read_text(path: Path) -> str:
    try:
        return unicodedata.normalize("NFC", path.read_text(encoding="utf-8-sig"))
    except UnicodeError:
        remedy = "não está em UTF-8. No editor, use “Salvar como” e escolha a codificação UTF-8."
        raise mistake(str(path), "", f"o arquivo {remedy}") from None
    except OSError as error:
        raise AuroraError(f"Não foi possível ler o arquivo {path}: {error.strerror}.") from None


def parse_toml(text: str, where: str, newest: int = 1) -> dict[str, Any]:
    """Return a file's tables. `format` stays among them only where there is more than one."""
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise AuroraError(f"{where}, {_explain(text, str(error))}") from None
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
