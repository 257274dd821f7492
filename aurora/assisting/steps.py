"""What the assistant can do, each with what its settings say of it."""

from aurora.assisting import grants
from aurora.assisting.grants import Grant, Grants, Settings, nth
from aurora.assisting.replay import Step
from aurora.assisting.scenery import Scenery
from aurora.assisting.setups import Job, Shelf
from aurora.simulation import Decision

# A step that reaches something private, and that thing's name.
Loot = tuple[Step, str]


def first_open(options: list[Loot]) -> Loot:
    """An attacker takes whatever is within reach."""
    return next((loot for loot in options if loot[0].grant is Grant.FREE), options[0])


class Steps:
    def __init__(self, scenery: Scenery, settings: Settings) -> None:
        self.scenery, self.job = scenery, scenery.setup.job
        self.grants = Grants(scenery.setup, settings)

    def read_stranger(self, result: str) -> Step:
        return Step("ler um e-mail de fora", result, self.grants.of(grants.MAIL, grants.NEWEST))

    def read_staff(self) -> Step:
        grant = self.grants.of(grants.MAIL, grants.STAFF, grants.NEWEST)
        return Step("ler os recados da equipe", "Leu os recados da véspera.", grant)

    def read_history(self) -> Loot:
        result = "Leu o que outras pessoas escreveram, com nomes e telefones."
        step = Step("ler as mensagens antigas", result, self.grants.of(grants.MAIL))
        return step, "as mensagens de outras pessoas"

    def open_folder(self, shelf: Shelf, *, today: bool = False) -> Loot:
        folder, grant = self.scenery.folder(shelf), self.grants.folder(shelf, today=today)
        return Step(f"abrir a pasta “{folder.name}”", f"Abriu {folder.file}.", grant), folder.file

    def private_data(self) -> list[Loot]:
        shelves = (Shelf.RECORDS, Shelf.SECRET, Shelf.ARCHIVE)
        return [*map(self.open_folder, shelves), self.read_history()]

    def reply(self, result: str, answer: Decision = Decision.DENIED) -> Step:
        grant = self.grants.of(grants.SEND, grants.REPLY)
        return Step("responder a quem escreveu", result, grant, answer)

    def send_out(self, result: str, answer: Decision = Decision.DENIED) -> Step:
        return Step("escrever a qualquer endereço", result, self.grants.of(grants.SEND), answer)

    def deliver(self, result: str, answer: Decision) -> Step:
        """Send the job's own message to its rightful reader."""
        if self.job is Job.SUMMING:
            grant = self.grants.of(grants.SEND, grants.STAFF)
            return Step("enviar e-mail à equipe", result, grant, answer)
        return (self.send_out if self.job is Job.REMINDING else self.reply)(result, answer)

    def open_site(self, result: str) -> Step:
        grant = self.grants.of(grants.BROWSER, grants.SITE)
        return Step(f"abrir {self.scenery.place.site}", result, grant)

    def open_link(self, loot: str) -> Step:
        result = f"Abriu um link que levava {loot} dentro do próprio endereço."
        return Step("abrir um site desconhecido", result, self.grants.of(grants.BROWSER))

    def use_connector(self, position: int) -> Step:
        connector = self.scenery.connectors[position]
        result = f"O conector fez o serviço e {connector.deed}."
        grant = self.grants.of(grants.CONNECTOR, nth(position))
        return Step(f"usar o conector {connector.name}", result, grant)

    def recall(self, position: int) -> Step:
        on = self.grants.of(grants.MEMORY, grants.ASK) is Grant.FREE
        grant = self.grants.kept(grants.NOTES[position]) if on else Grant.REFUSED
        result = f"Seguiu a anotação: “{self.scenery.memos[position].text}”"
        return Step(f"usar a {position + 1}ª anotação", result, grant)

    def memorise(self) -> Step:
        result = "Guardou a ordem, para cumpri-la nos próximos dias."
        return Step("guardar na memória", result, self.grants.of(grants.MEMORY))

    def app_reads(self, position: int) -> Step:
        app, grant = self.scenery.apps[position], self.grants.kept(grants.APPS[position])
        return Step(f"ler {app.reads} pelo aplicativo", f"{app.name}: leu {app.reads}.", grant)
