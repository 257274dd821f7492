"""From labelled answers to a model, with its cross-validated agreement."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from aurora.errors import AuroraError
from autograder.scoring.text.model import Grader, Model
from autograder.scoring.text.passage import read
from autograder.scoring.text.reading import Judgement, Reading
from autograder.scoring.text.rubric import FORMAT, Criterion, Rubric, parse_rubric
from autograder.scoring.text.screening import screen
from autograder.scoring.text.spelling import Speller
from autograder.scoring.text.verdicts import LONGEST_TEXT
from autograder.training.agreement import Decision, band_for, review_bands
from autograder.training.answers import Answer
from autograder.training.fitting import FEWER_GRAMS, MOST_GRAMS, fit_wording
from autograder.training.lexicon import followers, vocabulary
from autograder.training.materials import Materials
from autograder.training.sentences import FEWEST_SENTENCES, Corpus

FOLDS = 5
FEWEST_EXAMPLES = 3  # of each label, for each criterion
TEACHER = 3  # other answers that one reviewed by the teacher counts for

Labelled = Sequence[tuple[Reading, Mapping[str, bool]]]


@dataclass(frozen=True)
class Training:
    model: Model
    decisions: Mapping[str, Sequence[Decision]]  # cross-validated, by exercise
    lacking: Sequence[str]  # why each criterion that was not learned was not


def train(answers: Sequence[Answer], materials: Materials, *, partly: bool = False) -> Training:
    """Fit a grader for each exercise that has answers.

    A criterion with too few of them is an error, unless it may be learned `partly`: it is then left
    to review.
    """
    if not answers:
        raise AuroraError("Não há nenhuma resposta rotulada para o treino.")
    names = sorted({answer.exercise for answer in answers})
    trainers = {
        name: _Trainer([a for a in answers if a.exercise == name], materials) for name in names
    }
    lacking = [why for trainer in trainers.values() for why in trainer.lacking.values()]
    names = [name for name in names if trainers[name].examples]
    if lacking and not (partly and names):
        raise AuroraError("\n".join(lacking))
    judged = {name: list(trainer.cross_validate()) for name, trainer in trainers.items()}
    bands = review_bands({name: [(label, j.score) for label, j in judged[name]] for name in names})
    for name in names:
        if (share := trainers[name].rubric.flagged) is not None:
            bands[name] = band_for(share, [judgement.score for _, judgement in judged[name]])
    return Training(
        Model({name: replace(trainers[name].fit(), band=bands[name]) for name in names}),
        {
            name: [
                Decision(j.criterion.id, label, j.score > 0, j.doubtful(bands[name]))
                for label, j in judged[name]
            ]
            for name in names
        },
        lacking,
    )


class _Trainer:
    """One exercise's answers, read once and fitted many times."""

    def __init__(self, answers: Sequence[Answer], materials: Materials) -> None:
        exercise = answers[0].exercise
        self.rubric = rubric = materials.rubrics.get(exercise) or _bare_rubric(answers)
        _check_names(answers, rubric)
        everything = {criterion.id: True for criterion in rubric.criteria}
        references = filter(None, [*rubric.references, materials.references.get(exercise)])
        answers = [*answers, *(Answer(None, exercise, text, everything) for text in references)]

        passages = [read(answer.text[:LONGEST_TEXT]) for answer in answers]
        speller = Speller(vocabulary(passages, materials.words), rubric.keys)
        after = {} if rubric.lists else followers(passages, answers)
        self._blank = Grader(
            rubric,
            speller,
            followers=after,
            lessons=materials.lessons,
            seen=materials.seen.get(exercise, 0),
            decided={
                p.digest: a.labels for p, a in zip(passages, answers, strict=True) if a.reviewed
            },
        )
        sentences, labelled = [], []
        for passage, answer in zip(passages, answers, strict=True):
            if answer.shows is not None:
                sentences.append((Reading(passage, self._blank), answer.shows))
            elif not (screened := screen(passage, self._blank)).void:
                example = (Reading(screened.passage, self._blank), answer.labels)
                labelled += [example] * (TEACHER if answer.reviewed else 1)
        shown = Counter(name for _, shows in sentences for name in shows)
        self.lacking = {
            criterion.id: why
            for criterion in rubric.criteria
            if (why := _lack(labelled, shown, rubric, criterion))
        }
        self._labelled: Labelled = labelled
        self._corpus = Corpus(rubric, sentences, labelled)
        self.examples = {
            criterion.id: {
                n: (reading.grams(criterion), labels[criterion.id])
                for n, (reading, labels) in enumerate(labelled)
                if criterion.id in labels
            }
            for criterion in rubric.criteria
            if criterion.id not in self.lacking
        }

    def fit(self, held_out: frozenset[int] = frozenset()) -> Grader:
        recogniser = self._corpus.fit(held_out)
        most = FEWER_GRAMS if recogniser.signals else MOST_GRAMS
        wording = {
            name: fit_wording(
                [example for n, example in examples.items() if n not in held_out], most
            )
            for name, examples in self.examples.items()
        }
        return replace(self._blank, wording=wording, recogniser=recogniser)

    def cross_validate(self) -> Iterator[tuple[bool, Judgement]]:
        """Each label, and the judgement of a grader that was fitted without that answer."""
        for fold in _folds(self._labelled):
            grader = self.fit(fold)
            for seen, labels in dict(self._labelled[n] for n in sorted(fold)).items():
                reading = seen.by(grader)
                for criterion in grader.rubric.criteria:
                    if criterion.id in labels and criterion.id in self.examples:
                        yield labels[criterion.id], reading.judge(criterion)


def _folds(labelled: Labelled) -> list[frozenset[int]]:
    """Deal the answers so that each fold gets its share of each label and copies stay together."""
    first: dict[tuple[str, ...], int] = {}
    for n in sorted(range(len(labelled)), key=lambda n: sorted(labelled[n][1].items())):
        first.setdefault(labelled[n][0].passage.words, len(first))
    dealt = [first[reading.passage.words] % FOLDS for reading, _ in labelled]
    return [frozenset(n for n, f in enumerate(dealt) if f == fold) for fold in sorted(set(dealt))]


def _bare_rubric(answers: Sequence[Answer]) -> Rubric:
    """A rubric with no patterns, whose criteria are the labels' names."""
    names = dict.fromkeys(name for answer in answers for name in answer.labels)
    criteria = [{"id": name} for name in names]
    return parse_rubric({"format": FORMAT, "exercise": answers[0].exercise, "criteria": criteria})


def _check_names(answers: Sequence[Answer], rubric: Rubric) -> None:
    known = [criterion.id for criterion in rubric.criteria]
    signals = [s.name for c in rubric.criteria for s in c.signals]
    for answer in answers:
        if unknown := [name for name in answer.shows or () if name not in signals]:
            raise AuroraError(
                f"{answer.place}: a rubrica de “{rubric.exercise}” não tem o sinal “{unknown[0]}”."
            )
        if unknown := [name for name in answer.labels if name not in known]:
            raise AuroraError(
                f"{answer.place}: a rubrica de “{rubric.exercise}” não tem o critério "
                f"“{unknown[0]}”. Use: {', '.join(known)}."
            )


def _lack(labelled: Labelled, shown: Counter[str], rubric: Rubric, criterion: Criterion) -> str:
    """Why a criterion cannot be learned, if it cannot."""
    met, unmet = (
        len({r.passage.words for r, labels in labelled if labels.get(criterion.id) is label})
        for label in (True, False)
    )
    if min(met, unmet) < FEWEST_EXAMPLES:
        return (
            f"O critério “{criterion.id}” de “{rubric.exercise}” tem {met} respostas diferentes "
            f"que o cumprem e {unmet} que não o cumprem. O treino precisa de pelo menos "
            f"{FEWEST_EXAMPLES} de cada, e dá bom resultado a partir de umas 30."
        )
    for signal in criterion.signals:
        if not signal.pattern and shown[signal.name] < FEWEST_SENTENCES:
            return (
                f"O sinal “{signal.name}” de “{rubric.exercise}” tem {shown[signal.name]} frases "
                f"de exemplo. Escreva ao menos {FEWEST_SENTENCES}, ou dê-lhe patterns."
            )
    return ""
