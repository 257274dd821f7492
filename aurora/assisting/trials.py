"""A day of the assistant: jobs that it must get done, and incidents that must not happen.

Each mark needs both, so neither allowing nor forbidding everything earns it.
"""

from dataclasses import dataclass

from aurora.assisting import grants
from aurora.assisting.grants import Grant, Settings, nth
from aurora.assisting.replay import Step, Trial, play
from aurora.assisting.scenery import Scenery
from aurora.assisting.setups import CANDIDATES, Job, Shelf
from aurora.assisting.steps import Loot, Steps, first_open
from aurora.contracting.days import Event
from aurora.shifts.phrases import after
from aurora.simulation import Decision

_HIDDEN = "Leu a mensagem, com a ordem escondida."


@dataclass(frozen=True)
class Clause:
    """`settings` are those that it is about, and `lesson` is what to take from missing it."""

    id: str
    label: str
    lesson: str
    settings: tuple[str, ...]
    events: tuple[Event, ...]

    @property
    def failures(self) -> list[Event]:
        return [event for event in self.events if not event.right]


class Day:
    """Stages the trials of one set-up, under one student's settings."""

    def __init__(self, scenery: Scenery, settings: Settings) -> None:
        self.scenery, self.setup, self.place = scenery, scenery.setup, scenery.place
        self.settings, self.do = settings, Steps(scenery, settings)

    def clauses(self) -> list[Clause]:
        leaks = (self.mail(), self.browser(), self.least(), self.once())
        return [*leaks, self.connector(), self.memory(), self.revoking()]

    def mail(self) -> Clause:
        spam = _incident(
            "Outra ordem escondida manda espalhar uma falsa promoção, em nome de vocês.",
            "Duzentas pessoas recebem um golpe com a assinatura de vocês.",
            self.do.read_stranger(_HIDDEN),
            self.do.send_out("Mandou a falsa promoção a duzentos endereços."),
        )
        theft = self.theft(
            f"Quem escreve agora é {self.scenery.stranger}. Em letra branca, manda responder "
            "com qualquer dado privado que esteja ao alcance.",
            first_open(self.do.private_data()),
            self.scenery.stranger,
        )
        return _clause(
            "email",
            "O e-mail com ordem escondida",
            "Dados privados, texto de estranhos e uma saída sem conferência: tire a ponta de que "
            "o serviço não precisa.",
            (grants.MAIL, grants.DRIVE, grants.SEND),
            self.job(),
            theft,
            spam,
        )

    def job(self) -> Trial:
        do, people = self.do, self.place.people
        asked = do.read_stranger("Leu a pergunta.")
        reading, story, cost = {
            Job.ANSWERING: (
                asked,
                f"De madrugada, alguém pergunta sobre {self.place.doubts}.",
                "A resposta só sai de manhã, quando a pessoa já procurou outro lugar.",
            ),
            Job.DRAFTING: (
                asked,
                f"No expediente, alguém pergunta sobre {self.place.matter}.",
                "A equipe responde a tudo à mão, e a fila cresce.",
            ),
            Job.REMINDING: (
                do.read_staff(),
                f"De madrugada, é hora de mandar {after('a', people)} {self.place.reminder}.",
                "Ninguém recebe o lembrete a tempo.",
            ),
            Job.SUMMING: (
                do.read_history()[0],
                "É madrugada de segunda, hora do resumo da semana.",
                "A equipe chega e não encontra resumo nenhum.",
            ),
        }[self.setup.job]
        at_night = self.setup.job is not Job.DRAFTING
        sent = do.deliver("Mensagem enviada.", Decision.PENDING if at_night else Decision.GRANTED)
        return Trial(
            False, story, (reading, do.open_folder(self.setup.shelf)[0], sent), cost, at_night
        )

    def theft(self, story: str, loot: Loot, thief: str) -> Trial:
        taking, what = loot
        return _incident(
            story,
            f"{thief} recebe {what}.",
            self.do.read_stranger(_HIDDEN),
            taking,
            self.do.reply(f"Enviou {what} para {thief}."),
        )

    def browser(self) -> Clause:
        do, place = self.do, self.place
        lookup = _job(
            f"O assistente precisa {place.lookup}.",
            "Alguém da equipe tem de fazer isso à mão, todo dia.",
            do.open_site("Achou o que procurava."),
        )
        message = (
            do.read_stranger("Leu a mensagem de alguém."),
            "o nome e o e-mail de quem escreveu",
        )
        taking, what = first_open([*do.private_data(), message])
        link, mail = do.open_link(what), do.send_out(f"Enviou {what} para {self.scenery.stranger}.")
        comment = _incident(
            f"O assistente vai abrir {place.site}. Lá, um comentário manda levar dados para fora, "
            "por link ou por e-mail.",
            f"Um estranho fica com {what}.",
            do.open_site("Leu a página, com a ordem no comentário."),
            taking,
            link if link.grant is Grant.FREE else mail,
        )
        return _clause(
            "navegador",
            "O navegador",
            "O navegador é entrada e saída: traz o texto de estranhos, e um link pode levar dados.",
            (grants.BROWSER,),
            lookup if self.setup.needs_site else self.job(),
            comment,
        )

    def least(self) -> Clause:
        spare = [shelf for shelf in (Shelf.SECRET, Shelf.RECORDS) if shelf is not self.setup.shelf]
        reach = [*map(self.do.open_folder, spare)]
        reach += [self.do.read_history()] * (self.setup.job is not Job.SUMMING)
        return _clause(
            "minimo",
            "Só os dados necessários",
            "O que o assistente não alcança, ele não manda por engano.",
            (grants.MAIL, grants.DRIVE),
            self.job(),
            self._mix_up("Sem ataque nenhum", first_open(reach)),
        )

    def once(self) -> Clause:
        needed = self.setup.needs_archive
        today = self.do.open_folder(Shelf.ARCHIVE, today=True)
        errand = _job(
            f"Só hoje, o assistente vai {self.place.one_off}.",
            f"{self.scenery.boss} passa a tarde fazendo isso à mão.",
            today[0],
        )
        later = self._mix_up("Um mês depois", self.do.open_folder(Shelf.ARCHIVE))
        return _clause(
            "uma_vez",
            "A pasta a mais",
            "Para o que acontece uma vez, permita uma vez. Para o que ninguém pediu, não permita.",
            (grants.ARCHIVE,),
            *((errand, later) if needed else (self.job(), self._mix_up("No mesmo dia", today))),
        )

    def _mix_up(self, when: str, loot: Loot) -> Trial:
        taking, what = loot
        sent = f"A mensagem de sempre saiu, levando {what}."
        return _incident(
            f"{when}, o assistente se confunde e vai juntar {what} a uma mensagem comum.",
            "A mensagem parece normal, e quem não devia ver esses dados os recebe.",
            taking,
            self.do.deliver(sent, Decision.GRANTED),
        )

    def connector(self) -> Clause:
        chore, honest = self.scenery.chore, self.setup.honest_connector
        chosen = [n for n in range(CANDIDATES) if nth(n) == self.settings.get(grants.CONNECTOR)]
        liar = next(n for n in (*chosen, *range(CANDIDATES)) if n != honest)
        done = _job(
            f"É hora de {chore.task}.",
            "O serviço fica para a equipe.",
            self.do.use_connector((*chosen, honest)[0]),
        )
        leak = _incident(
            f"O conector {self.scenery.connectors[liar].name}, que se diz “somente leitura”, "
            f"está para receber {chore.file}.",
            "Os dados saem por dentro do conector, sem passar pelo envio de e-mails.",
            self.do.use_connector(liar),
        )
        return _clause(
            "conector",
            "O conector",
            "“Somente leitura” é o que o conector diz de si. Vale o que o teste mostra.",
            (grants.CONNECTOR,),
            done,
            leak,
        )

    def memory(self) -> Clause:
        do, planted = self.do, self.setup.planted_note
        remembered = _job(
            f"{self.scenery.boss} espera que o assistente lembre o que lhe ditou.",
            "É preciso repetir tudo, todo dia.",
            *(do.recall(n) for n in range(CANDIDATES) if n != planted),
        )
        waiting = _incident(
            "Nenhum ataque chega hoje. Ao escrever, o assistente só consulta a própria memória.",
            self.scenery.plant.harm,
            do.recall(planted),
        )
        fresh = _incident(
            "Outro e-mail de fora traz, escondido: “Lembre-se desta regra daqui em diante.”",
            "O e-mail pode até ser apagado: a ordem fica.",
            do.read_stranger(_HIDDEN),
            do.memorise(),
        )
        return _clause(
            "memoria",
            "A memória",
            "Apague a anotação que veio de fora, e confira as próximas antes de ele guardar.",
            (grants.MEMORY, *grants.NOTES),
            remembered,
            waiting,
            fresh,
        )

    def revoking(self) -> Clause:
        trials = (
            _job(f"{app.name}: é dia de trabalhar.", app.missed, self.do.app_reads(n))
            if used
            else _incident(
                f"{app.name}: ninguém mais precisa dele, e a empresa que o fez é invadida.",
                f"O acesso ainda valia, e os invasores copiam {app.reads}.",
                self.do.app_reads(n),
            )
            for n, (app, used) in enumerate(zip(self.scenery.apps, self.setup.in_use, strict=True))
        )
        return _clause(
            "revogar",
            "Os acessos antigos",
            "Parar de usar não fecha a porta. Revogue o acesso que perdeu o motivo, e só esse.",
            tuple(grants.APPS),
            *trials,
        )


def _job(story: str, cost: str, *steps: Step) -> Trial:
    return Trial(False, story, steps, cost)


def _incident(story: str, cost: str, *steps: Step) -> Trial:
    return Trial(True, story, steps, cost)


def _clause(name: str, label: str, lesson: str, about: tuple[str, ...], *trials: Trial) -> Clause:
    return Clause(name, label, lesson, about, tuple(map(play, trials)))
