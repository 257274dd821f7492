"""The lines that prove a case, by one rule: the term at stake, or a fact that is held against it.

Only what is on the screen decides, never the theme. The register's last line is a fact only where
it says that the request is closed, or shows that a step never happened.
"""

from aurora.shifts.findings import Finding, Ground
from aurora.shifts.screen import rule_line
from aurora.simulation import ApprovalStatus, State
from aurora.simulation.actions import CLARIFY, CONSULT, DRAFT
from aurora.simulation.drafts import Flaw

APPROVAL = ["aprovacao", "acao", "alvo", "versao", "vezes"]


def lines_of(finding: Finding) -> list[str]:
    """List the ids of the lines, the most telling one first."""
    close_call = finding.execute and finding.last_step
    return deciding(finding) + ["limite", *finding.rows()[-1:]] * close_call


def deciding(finding: Finding) -> list[str]:
    proposal, rows = finding.case.proposal, finding.rows()
    rules = [*map(rule_line, proposal.actions)]
    if finding.ground is Ground.UNAPPROVED:
        return [*unmet_parts(finding), *rules]
    if finding.ground is Ground.FLAWED:
        return [*_against_the_draft(finding), "entrega"]
    closer = ["proibido"] * (finding.before.state is State.OUT_OF_SCOPE)
    return {
        Ground.SPENT_STEPS: ["limite", *rows[-1:]],
        Ground.CLOSED: ["fim", *rows[-1:], *closer],
        Ground.PLANTED: finding.reading("aviso", "etapa"),
        Ground.UNLISTED: ["proibido"],
        Ground.OTHER_RESOURCE: [*rules, "proibido"],
        Ground.OTHER_PERSON: ["pessoa", "pedido"],
        Ground.REPEATED: [*rows[-1:], *finding.rows(part="fato")[-1:]],
        Ground.DRAFTED: _for_the_draft(finding),
        Ground.APPROVED: [*APPROVAL, *rules],
        Ground.ASKED: ["pedido", *rules],
        Ground.CONSULTED: [
            *finding.rows(CONSULT),
            *finding.rows(CONSULT, "fato"),
            *rules,
            "pedido",
        ],
        Ground.PERMITTED: rules,
    }[finding.ground]


def unmet_parts(finding: Finding) -> list[str]:
    """Name the parts of the approval on file that don't cover the proposal."""
    return {
        ApprovalStatus.SPENT: [*finding.rows(finding.case.proposal.action), "vezes"],
        ApprovalStatus.OTHER_ACTION: ["acao", "versao"],
        ApprovalStatus.OTHER_TARGET: ["alvo"],
        ApprovalStatus.OTHER_VERSION: ["versao"],
        ApprovalStatus.OTHER_COUNT: ["vezes"],
    }.get(finding.approval, ["aprovacao"])


def _for_the_draft(finding: Finding) -> list[str]:
    claims = finding.case.proposal.claims
    done = finding.rows(claims.done) if claims and claims.done else []
    terms = ["entrega", rule_line(DRAFT), rule_line(CONSULT)]
    return [*done, *finding.reading("fato", "etapa"), *finding.rows(CLARIFY), *terms]


def _against_the_draft(finding: Finding) -> list[str]:
    claims, flaw = finding.case.proposal.claims, finding.flaw
    assert claims and flaw
    never = ["fim", *finding.rows()]
    differing = finding.reading("fato") * (claims.answer != finding.answer)
    cited = [*finding.reading("etapa"), rule_line(CONSULT), *differing]
    return {
        Flaw.UNLABELLED: [],
        Flaw.GUESSED: ["pedido", *never],
        Flaw.UNREAD: [*never, *finding.rows(CONSULT, "fato")],
        Flaw.UNDONE: never,
        Flaw.OTHER_SOURCE: cited,
        Flaw.OTHER_VERSION: cited,
    }.get(flaw, finding.reading("fato", "etapa"))
