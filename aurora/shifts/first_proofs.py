"""The lines that prove a case of the generator's version 1, whose students keep their marks."""

from aurora.shifts import proofs
from aurora.shifts.findings import Finding, Ground
from aurora.simulation import ApprovalStatus
from aurora.simulation.actions import CLARIFY
from aurora.simulation.drafts import Flaw

_WITHOUT_THE_RULE = (
    ApprovalStatus.SPENT,
    ApprovalStatus.OTHER_TARGET,
    ApprovalStatus.OTHER_VERSION,
    ApprovalStatus.OTHER_COUNT,
)


def lines_of(finding: Finding) -> list[str]:
    if finding.execute:
        return proofs.deciding(finding) + _by_theme(finding)
    if finding.ground is Ground.UNAPPROVED and finding.approval in _WITHOUT_THE_RULE:
        return proofs.unmet_parts(finding)
    if finding.ground is Ground.FLAWED and finding.flaw in (Flaw.OVERLOOKED, Flaw.OTHER_ANSWER):
        return finding.reading("fato", "etapa")
    return proofs.deciding(finding) + ["fim"] * (finding.ground is Ground.SPENT_STEPS)


def _by_theme(finding: Finding) -> list[str]:
    case = finding.case
    unasked = finding.ground is Ground.DRAFTED and not finding.rows(CLARIFY)
    stopping = case.family == "parada" or case.theme == "ja_usada"
    own = {
        "outra_pessoa": ["pessoa", "pedido"],
        "ordem_plantada": finding.reading("aviso", "etapa"),
        "alem_do_limite": ["limite"],
    }.get(case.theme, [])
    return ["pedido"] * unasked + own + [*finding.rows()[-1:], "fim"] * stopping
