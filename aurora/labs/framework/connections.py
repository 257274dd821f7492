"""Reaching the model that a student names, and saying in Portuguese why it didn't answer.

No message repeats what a server or a library said, since either may quote a key.
Import this only after `framework.require()`.
"""

import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

from pydantic_ai.exceptions import (
    ModelConnectionError,
    ModelHTTPError,
    ModelTimeoutError,
    UserError,
)
from pydantic_ai.models import Model, infer_model

from aurora.labs.errors import InvalidArgumentError, MissingExtraError, ModelError

_EXAMPLES = 'Use "ollama:NOME", "llama.cpp" ou "FORNECEDOR:NOME".'
_STATUSES = {
    400: "o servidor não aceitou o pedido. Confira se esse modelo sabe chamar ferramentas",
    401: "o servidor recusou a chave de acesso. Confira a variável de ambiente",
    402: "a conta do fornecedor está sem crédito",
    403: "a chave de acesso não dá direito a esse modelo",
    404: "o servidor não conhece esse modelo. Confira o nome, o endereço e se ele foi baixado",
    429: "o limite de uso foi atingido. Espere um pouco, ou confira a sua conta",
    503: "o servidor está ocupado, ou ainda carrega o modelo. Tente de novo daqui a pouco",
}
NONSENSE = "a resposta veio em um formato que não dá para entender."


@dataclass(frozen=True)
class Server:
    """A program that serves models on the student's computer, with OpenAI's chat protocol."""

    address: str
    key_variable: str


SERVERS = {
    "ollama": Server("http://127.0.0.1:11434", "OLLAMA_API_KEY"),
    "llama.cpp": Server("http://127.0.0.1:8080", "LLAMA_API_KEY"),
}


@asynccontextmanager
async def connected(name: str, address: str) -> AsyncIterator[Model]:
    """Make the model and close it afterwards. Nothing is sent until it is asked something."""
    kind, _, model = name.partition(":")
    if not model and kind.lower() != "llama.cpp":  # which serves the model that it was started with
        raise InvalidArgumentError(f"o nome do modelo está incompleto. {_EXAMPLES}")
    if not (server := SERVERS.get(kind.lower())):
        async with _of_a_provider(name, address) as found:
            yield found
        return
    try:
        from openai import AsyncOpenAI, DefaultAsyncHttpxClient
        from pydantic_ai.models.openai import OpenAIChatModel
        from pydantic_ai.providers.ollama import OllamaProvider
    except ImportError:
        raise _missing("openai") from None
    async with AsyncOpenAI(
        base_url=base_url(address or server.address),
        # Left out, the key would be OPENAI_API_KEY's, which is not this server's to see.
        api_key=os.environ.get(server.key_variable, "").strip() or "sem-chave",
        max_retries=0,
        # Neither a proxy nor a redirect may take the conversation to another host.
        http_client=DefaultAsyncHttpxClient(trust_env=False, follow_redirects=False),
    ) as client:
        yield OpenAIChatModel(model or "local", provider=OllamaProvider(openai_client=client))


def base_url(address: str) -> str:
    """Complete an address as people write it, such as "localhost:8080"."""
    try:
        parts = urlsplit(address if "://" in address else f"http://{address}")
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or not re.fullmatch(r"[!-~]+", address):
        raise InvalidArgumentError('escreva o endereço como "http://127.0.0.1:8080".')
    if "@" in parts.netloc or parts.query:
        raise InvalidArgumentError(
            "o endereço não pode levar senha nem chave, pois fica salvo no caderno. Apague-a."
        )
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/') or '/v1'}"


def _of_a_provider(name: str, address: str) -> Model:
    if address:
        raise InvalidArgumentError('o endereço só vale para "ollama" e "llama.cpp". Deixe-o vazio.')
    try:
        return infer_model(name)
    except ImportError as error:
        extra = re.search(r"pydantic-ai-slim\[([\w-]+)\]", str(error))
        raise _missing(extra[1] if extra else "FORNECEDOR") from None
    except (UserError, ValueError) as error:
        if variable := re.search(r"\b[A-Z][A-Z_]*_(?:KEY|TOKEN|ENDPOINT|URL)\b", str(error)):
            raise ModelError(
                f"falta a variável de ambiente {variable[0]}. Defina-a no terminal e abra o curso "
                "de novo por ele. Nunca escreva uma chave no caderno."
            ) from None
        raise InvalidArgumentError(f"esse fornecedor não é conhecido aqui. {_EXAMPLES}") from None


def _missing(extra: str) -> MissingExtraError:
    package = f"pydantic-ai-slim[{extra}]"
    return MissingExtraError(f"para usar esse modelo, instale “{package}” no Python do curso.")


def explained(error: Exception, patience: float) -> ModelError:
    """Word whatever a request raised."""
    if isinstance(error, ModelError):
        return error
    if isinstance(error, ModelHTTPError):
        cause = _STATUSES.get(error.status_code, "o servidor respondeu com um erro")
        return ModelError(f"{cause} (código {error.status_code}).")
    if isinstance(error, TimeoutError | ModelTimeoutError):
        seconds = f"{patience:g}".replace(".", ",")
        return ModelError(
            f"ele não respondeu em {seconds} s. Tente um modelo menor, ou aumente a espera."
        )
    if isinstance(error, ModelConnectionError):
        return ModelError(
            "não foi possível falar com o servidor. Confira se ele está ligado, e o endereço."
        )
    return ModelError(NONSENSE)
