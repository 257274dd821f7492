import pytest

from autograder.training.agreement import Agreement, Decision, review_bands


def test_the_figures_count_what_they_say():
    found = Agreement.of(
        [
            Decision("a", label=True, met=True, review=False),
            Decision("a", label=True, met=False, review=True),
            Decision("a", label=False, met=True, review=False),
            Decision("a", label=False, met=False, review=False),
        ]
    )
    assert found == Agreement(4, 0.5, 0.5, 0.25, pytest.approx(2 / 3))


def test_the_band_reaches_just_past_the_mistakes():
    outcomes = [(score != 20, float(score)) for score in range(1, 101)]
    assert review_bands({"q": outcomes}) == {"q": 21}


def test_a_hard_exercise_may_use_the_flags_that_an_easy_one_does_not_need():
    easy = [(True, float(score)) for score in range(1, 101)]
    hard = [(score > 80, float(score)) for score in range(1, 101)]
    assert review_bands({"hard": hard}) == {"hard": 57}
    assert review_bands({"easy": easy, "hard": hard}) == {"easy": 7, "hard": 81}
