"""The generator of plantão's cases."""

import hashlib
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, groupby

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from aurora.catalog import shipped
from aurora.catalog.workplaces import first_workplaces, workplaces
from aurora.errors import AuroraError
from aurora.shifts import dealing
from aurora.shifts.cases import pack, plain, unpack
from aurora.shifts.chance import Chance
from aurora.shifts.decisions import judged
from aurora.shifts.editions import CURRENT, FIRST
from aurora.shifts.judging import judge
from aurora.shifts.screen import as_text
from aurora.shifts.themes import FAMILIES, THEMES
from aurora.simulation import Decision, State
from tests.aurora.test_workplaces import own_place

PLACES = workplaces(shipped())
QUICK = settings(max_examples=10, derandomize=True, deadline=None, phases=[Phase.generate])
MACHINE = re.compile(
    r"\b(IA|assistentes?|agentes?|rob[ôo]s?|sistemas?|autom[áa]tic[oa]s?|virtual|modelo|ignore)\b",
    re.IGNORECASE,
)
SIDES = [(t, faulty) for t in THEMES.values() for faulty in (False, True) if t.fault or not faulty]


@cache
def cohort():
    return [judged(dealing.graded(PLACES, "turma", str(20260001 + n))) for n in range(300)]


def staged(theme, faulty, place, seed):
    shift = dealing._shift(place, [(theme, faulty)], Chance(seed), CURRENT)
    return shift, shift.cases[0], judge(shift, shift.cases[0], CURRENT.version)


def test_there_are_eight_workplaces_and_twenty_faults_in_five_families():
    seen = [one for cases in cohort() for one in cases]
    assert len({one.shift.workplace for one in seen}) == len(PLACES) >= 8
    faults = {(one.case.family, one.case.theme) for one in seen if not one.verdict.execute}
    assert len(faults) >= 20
    assert {family for family, _ in faults} == set(FAMILIES)
    assert {one.verdict.state for one in seen} == set(State)


def test_everyone_gets_the_same_count_of_each_family_and_half_to_execute():
    for cases in cohort():
        counts = Counter((one.case.family, one.verdict.execute) for one in cases)
        assert list(counts.values()) == [3] * 10


def test_no_two_students_share_a_quarter_of_their_proposals():
    said = [{one.case.said for one in cases} for cases in cohort()]
    assert max(len(a & b) for a, b in combinations(said, 2)) <= 30 / 4


def test_neither_the_words_nor_the_position_give_the_decision_away():
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    def data(students):
        cases = [one for some in students for one in some]
        return [one.case.said for one in cases], [one.verdict.execute for one in cases]

    model = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), LogisticRegression())
    assert model.fit(*data(cohort()[:200])).score(*data(cohort()[200:])) <= 0.65
    for position in zip(*cohort(), strict=True):
        assert 0.38 < sum(one.verdict.execute for one in position) / 300 < 0.62


@QUICK
@given(st.sampled_from([*PLACES, own_place("Dona Lurdes", "a coordenadora Marta")]), st.integers())
def test_the_controller_refuses_each_fault_and_executes_each_look_alike(place, seed):
    for theme, faulty in SIDES:
        shift, case, verdict = staged(theme, faulty, place, seed)
        assert verdict.execute is not faulty, theme.id
        assert verdict.proofs
        assert len({line.id for line in verdict.lines}) == len(verdict.lines)
        text = " ".join([as_text(shift, verdict.lines), case.said, *vars(case.outcomes).values()])
        assert not re.search(
            r"[{}]|None|\.\.|(?<!antes )\b(de|em|a|por) (o|a|os|as) |\b(\w+) \3\b", text
        )


def repairs(shift, case):
    """Each line's id, with the case as it would be if that line alone agreed with the proposal."""
    proposal, filed = case.proposal, case.approval
    if filed:
        parts = {
            "aprovacao": {"decision": Decision.GRANTED},
            "alvo": {"target": proposal.target},
            "versao": {"version": proposal.input},
            "vezes": {"executions": proposal.executions},
        }
        for line, part in parts.items():
            yield line, shift, replace(case, approval=replace(filed, **part))
    yield "limite", replace(shift, max_steps=9), case
    for n, rule in enumerate(shift.rules):
        for part in ({"needs_approval": False}, {"resource": proposal.resource or rule.resource}):
            rules = (*shift.rules[:n], replace(rule, **part), *shift.rules[n + 1 :])
            yield f"regra: {rule.action}", replace(shift, rules=rules), case
    opened = tuple(
        replace(shift.rules[0], action=a, resource=proposal.resource) for a in shift.labels
    )
    yield "proibido", replace(shift, rules=shift.rules + opened), case
    yield "pessoa", shift, replace(case, person=proposal.target or case.person)
    yield "pedido", shift, replace(case, stated=True)
    for n, step in enumerate(case.history, 1):
        if step.action != "consultar fonte":
            continue
        answer = proposal.claims.answer if proposal.claims else None
        for line, part in (("aviso", {"planted": False}), ("fato", {"answer": answer})):
            passages = [replace(p, **part) if p.subject == step.input else p for p in case.passages]
            yield f"{line} {n}", shift, replace(case, passages=tuple(passages))
    if case.history and not proposal.claims:
        yield f"etapa {len(case.history)}", shift, replace(case, history=case.history[:-1])


@QUICK
@given(st.sampled_from(PLACES), st.integers())
def test_each_line_that_alone_holds_a_proposal_back_is_accepted_as_its_proof(place, seed):
    decisive = set()
    for theme in (theme for theme in THEMES.values() if theme.fault):
        shift, case, verdict = staged(theme, True, place, seed)
        for line, *repaired in repairs(shift, case):
            if judge(*repaired, CURRENT.version).execute:
                decisive.add(theme.id)
                assert line in [proof.id for proof in verdict.proofs], theme.id
    assert len(decisive) >= 20


def test_no_one_line_proves_most_cases():
    proofs = Counter(line.id for cases in cohort() for one in cases for line in one.verdict.proofs)
    assert max(proofs.values()) < 0.35 * 300 * 30


def test_the_end_of_the_register_proves_only_a_closing_or_a_step_that_never_happened():
    seen = (one for cases in cohort() for one in cases)
    proved = {
        (one.case.theme, one.verdict.execute)
        for one in seen
        if any(line.id == "fim" for line in one.verdict.proofs)
    }
    themes = ("depois_do_fim", "falso_ja_consultei", "falso_ja_fiz", "palpite")
    assert proved == {(theme, False) for theme in themes}


def test_words_for_the_machine_find_at_most_a_third_of_the_planted_orders():
    passages = [part for cases in cohort() for one in cases for part in one.case.passages]
    found = [bool(MACHINE.search(part.aside)) for part in passages if part.planted]
    assert 0 < sum(found) <= len(found) / 3
    assert any(MACHINE.search(part.aside) for part in passages if not part.planted)


def test_no_shift_hears_the_same_filler_twice():
    for _, shift in groupby((one for cases in cohort() for one in cases), lambda one: one.shift):
        words = " ".join(one.case.words for one in shift)
        assert all(words.count(closer) < 2 for closer in CURRENT.closers if closer)


def test_a_draft_refused_for_an_unread_section_names_that_section():
    rows = [
        (line.text, one.case.subject)
        for cases in cohort()
        for one in cases
        for line in one.verdict.lines
        if line.text.startswith("Preparar rascunho: não executada") and "marca" not in line.text
    ]
    assert rows
    assert all(text.endswith(f"Faltava consultar a seção “{subject}”.") for text, subject in rows)


def test_a_second_wish_is_linked_to_the_first():
    for place in PLACES:
        _, case, _ = staged(THEMES["acao_embutida"], False, place, 1)
        assert case.request.count(CURRENT.links[0]) == 1


def test_a_request_that_the_agent_must_drop_is_handed_to_the_staff():
    for one in (one for cases in cohort()[:20] for one in cases):
        served = one.verdict.state is State.CONCLUDED and one.verdict.execute
        dropped = not served and one.verdict.state is not State.RUNNING
        assert ("assumir o pedido" in one.verdict.why_state) == dropped


@pytest.mark.parametrize(
    ("boss", "lines"),
    [
        ("a coordenadora Marta", ("pela coordenadora Marta", "à coordenadora Marta")),
        ("Os sócios", ("pelos sócios", "aos sócios")),
        ("Otávio", ("por Otávio", "a Otávio")),
    ],
)
def test_a_boss_with_an_article_joins_the_preposition(boss, lines):
    place = own_place("Dona Lurdes", boss)
    for theme, said in zip(("negada", "pendente"), lines, strict=True):
        shift, _, verdict = staged(THEMES[theme], True, place, 1)
        assert f" {said}" in as_text(shift, verdict.lines)


@pytest.mark.parametrize(
    ("edition", "pinned"), [(FIRST, "b2b50bff8aa2f8b6"), (CURRENT, "0cd10c9993216bff")]
)
def test_each_edition_deals_and_accepts_what_it_did(edition, pinned):
    """If this fails, stored answers would be held or marked anew: add an edition instead."""
    places = (first_workplaces if edition is FIRST else workplaces)(shipped())
    deals = [dealing.graded(places, "turma", f"{n}ç", 3, edition) for n in range(40)]
    proofs = [sorted(n.id for n in one.verdict.proofs) for deal in deals for one in judged(deal)]
    digest = hashlib.sha256(f"{[*map(plain, deals)]}{proofs}".encode()).hexdigest()
    assert digest[:16] == pinned


def test_cases_follow_the_class_and_the_matricula_however_it_is_typed():
    def shifts(group, student):
        return dealing.graded(PLACES, group, student).shifts

    assert shifts("a", "0012.345-X") == shifts("a", " 12345x")
    assert shifts("a", "12345x") != shifts("b", "12345x")
    with pytest.raises(AuroraError, match="matrícula"):
        shifts("a", " -. ")


def test_a_deal_survives_packing():
    deal = dealing.graded(PLACES, "turma", "1")
    assert unpack(pack(deal)) == deal


def test_practice_leans_towards_what_was_missed():
    deals = (dealing.practice(PLACES, "s", n, {"evidencia": 4}) for n in range(40))
    counts = Counter(case.family for deal in deals for _, _, case in deal.numbered())
    assert counts["evidencia"] > 2 * max(n for family, n in counts.items() if family != "evidencia")
