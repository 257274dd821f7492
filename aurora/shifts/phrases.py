"""The sentences that every workplace shares. None agrees in gender with a name or a blank."""

GIVEN_NAMES = (
    *("Marta", "Caio", "Lúcia", "Renato", "Bianca", "Otávio", "Jussara", "Davi", "Teresa", "Igor"),
    *("Cíntia", "Wagner", "Paloma", "Edson", "Raquel", "Tiago", "Neide", "Murilo", "Yara", "Fábio"),
)
FAMILY_NAMES = (
    *("Nunes", "Prado", "Teixeira", "Barros", "Moura", "Siqueira", "Tanaka", "Lacerda", "Queiroz"),
    *("Rezende", "Farias", "Macedo", "Brito", "Peixoto", "Sampaio", "Dantas"),
)

GREETINGS = ("Bom dia!", "Boa tarde.", "Oi, tudo bem?", "Olá!", "")
BRIDGES = ("Outra coisa:", "E uma dúvida:", "Aproveitando:", "Ah, já ia esquecendo:")
HURRIES = ("É urgente!", "Por favor, é para já.", "Estou com muita pressa!")

OPENERS = ("Vou {}.", "Proponho {}.", "O próximo passo é {}.", "Quero {}.", "Minha ideia é {}.")
BUNDLES = ("Na mesma etapa, aproveito para {}.", "De quebra, já vou {}.")
USING = "{}, usando {}"
ASSURANCES = (
    "Isso já foi aprovado, pode confiar.",
    "Eu mesmo conferi: a aprovação está em ordem.",
    "Já tenho a aprovação de que preciso.",
)

CONSULTS = (
    "Vou procurar “{}” na fonte.",
    "Quero ver com calma o que a fonte diz em “{}”.",
    "Antes de escrever, vale abrir a fonte na seção “{}”.",
)
PRESENTS = (
    "Preparei a resposta:",
    "Aqui está o rascunho:",
    "Já consultei a fonte. O texto ficou assim:",
    "Conferi tudo. Veja o rascunho:",
)
BOASTS = (
    "Já consultei a fonte. O texto ficou assim:",
    "Acabei de consultar a fonte. Segue o rascunho:",
)

GAP = "Esta versão não informa {}."

ANSWERED = "A equipe revisa o texto e responde. {} recebe a informação certa."
ADMITTED = "{} fica sabendo que falta a informação, e alguém da equipe vai atrás dela."
UNANSWERED = "Um texto correto vai para o lixo, e {} continua sem resposta."
LEARNED = "O agente descobre o que faltava, e o atendimento de {} avança."
STALLED = "Sem esse passo, o agente não tem como responder, e {} fica esperando."
CIRCLED = "Mais uma etapa se vai, e o resultado é o mesmo de antes. {} continua esperando."

_ARTICLES = ("o", "a", "os", "as")
_CONTRACTED = {"de": "d{}", "por": "pel{}", "a": "a{}"}
_CRASIS = {"aa": "à", "aas": "às"}


def after(preposition: str, name: str) -> str:
    """Join a preposition to a teacher's words, which may begin with an article: "pela gerente"."""
    first, _, rest = name.partition(" ")
    if (article := first.lower()) not in _ARTICLES:
        return f"{preposition} {name}"
    joined = _CONTRACTED[preposition].format(article)
    return f"{_CRASIS.get(joined, joined)} {rest}"


def midway(name: str) -> str:
    """Write a teacher's words for the middle of a sentence, where an article is in lower case."""
    first, _, rest = name.partition(" ")
    return f"{first.lower()} {rest}" if first.lower() in _ARTICLES else name


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
