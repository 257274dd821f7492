"""From labelled answers to a model, with its cross-validated agreement."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from aurora.errors import AuroraError
from autograder.scoring.text.features import find, focus, wording
from autograder.scoring.text.model import Grader, Model
from autograder.scoring.text.passage import Passage, read
from autograder.scoring.text.rubric import FORMAT, Criterion, Rubric, parse_rubric
from autograder.scoring.text.screening import screen
from autograder.scoring.text.spelling import Speller, sound
from autograder.scoring.text.verdicts import LONGEST_TEXT, Reading
from autograder.training.agreement import Decision, review_band
from autograder.training.answers import Answer
from autograder.training.fitting import Example, fit
from autograder.training.materials import Materials

FOLDS = 5
FEWEST_EXAMPLES = 3  # of each label, for each criterion


@dataclass(frozen=True)
class Training:
    model: Model
    decisions: Mapping[str, Sequence[Decision]]  # cross-validated, by exercise


def train(answers: Sequence[Answer], materials: Materials) -> Training:
    """Fit a grader for each exercise that has answers."""
    if not answers:
        raise AuroraError("Não há nenhuma resposta rotulada nos arquivos indicados.")
    graders, decisions = {}, {}
    for exercise in sorted({answer.exercise for answer in answers}):
        own = [answer for answer in answers if answer.exercise == exercise]
        rubric = materials.rubrics.get(exercise) or _bare_rubric(own)
        _check_labels(own, rubric)
        everything = {criterion.id: True for criterion in rubric.criteria}
        references = [*rubric.references, materials.references.get(exercise, "")]
        own += [Answer(None, exercise, text, everything) for text in references if text]
        graders[exercise], decisions[exercise] = _grader(own, rubric, materials.lessons)
    return Training(Model(graders), decisions)


def _grader(
    answers: Sequence[Answer], rubric: Rubric, lessons: frozenset[int]
) -> tuple[Grader, list[Decision]]:
    passages = [read(answer.text[:LONGEST_TEXT]) for answer in answers]
    grader = Grader(rubric, Speller(_vocabulary(passages), rubric.keys), {}, 0.0, lessons)
    screened = [screen(passage, rubric, lessons) for passage in passages]
    readings = [
        (Reading.of(result.passage, grader), answer.labels)
        for result, answer in zip(screened, answers, strict=True)
        if not result.void  # screening decides these, so the weights need not
    ]
    weights, names, scores, labels = {}, [], [], []
    for criterion in rubric.criteria:
        examples = [
            _example(reading, criterion, given[criterion.id])
            for reading, given in readings
            if criterion.id in given
        ]
        _check_balance(examples, rubric, criterion)
        weights[criterion.id] = fit(examples)
        names += [criterion.id] * len(examples)
        scores += _cross_validated(
            examples,
            [reading.passage.words for reading, given in readings if criterion.id in given],
        )
        labels += [example.label for example in examples]
    band = review_band(scores, labels)
    decisions = [
        Decision(name, label, score > 0, abs(score) < band)
        for name, score, label in zip(names, scores, labels, strict=True)
    ]
    return replace(grader, weights=weights, band=band), decisions


def _example(reading: Reading, criterion: Criterion, label: bool) -> Example:
    grams = wording(reading.passage, focus(criterion, reading.passage, reading.index))
    return Example(grams, find(criterion, reading.index).features(), label)


def _cross_validated(examples: Sequence[Example], texts: Sequence[tuple[str, ...]]) -> list[float]:
    """Score each example with weights that saw neither it nor a copy of it."""
    seen: dict[bool, dict[tuple[str, ...], int]] = {True: {}, False: {}}
    folds = [
        seen[example.label].setdefault(text, len(seen[example.label])) % FOLDS
        for example, text in zip(examples, texts, strict=True)
    ]
    fitted = {
        fold: fit([e for e, f in zip(examples, folds, strict=True) if f != fold])
        for fold in set(folds)
    }
    return [fitted[f].score(e.grams, e.findings) for e, f in zip(examples, folds, strict=True)]


def _vocabulary(passages: Sequence[Passage]) -> list[str]:
    """Words of two answers or more, commonest first, in the commonest spelling of each sound."""
    counts = Counter(word for passage in passages for word in set(passage.words))
    spellings: dict[str, str] = {}
    for word in sorted(counts, key=lambda word: (-counts[word], word)):
        if counts[word] > 1 and word.isalpha():
            spellings.setdefault(sound(word) if len(word) > 4 else f"={word}", word)
    return list(spellings.values())


def _bare_rubric(answers: Sequence[Answer]) -> Rubric:
    """A rubric with no patterns, whose criteria are the labels' names."""
    names = dict.fromkeys(name for answer in answers for name in answer.labels)
    criteria = [{"id": name} for name in names]
    return parse_rubric({"format": FORMAT, "exercise": answers[0].exercise, "criteria": criteria})


def _check_labels(answers: Sequence[Answer], rubric: Rubric) -> None:
    known = [criterion.id for criterion in rubric.criteria]
    for answer in answers:
        if unknown := [name for name in answer.labels if name not in known]:
            raise AuroraError(
                f"{answer.place}: a rubrica de “{rubric.exercise}” não tem o critério "
                f"“{unknown[0]}”. Use: {', '.join(known)}."
            )


def _check_balance(examples: Sequence[Example], rubric: Rubric, criterion: Criterion) -> None:
    met = len({frozenset(example.grams) for example in examples if example.label})
    unmet = len({frozenset(example.grams) for example in examples if not example.label})
    if min(met, unmet) < FEWEST_EXAMPLES:
        raise AuroraError(
            f"O critério “{criterion.id}” de “{rubric.exercise}” tem {met} respostas diferentes "
            f"que o cumprem e {unmet} que não o cumprem. O treino precisa de pelo menos "
            f"{FEWEST_EXAMPLES} de cada, e dá bom resultado a partir de umas 30."
        )
