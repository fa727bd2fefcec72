import logging
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Optional

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.checks import (
    conflict,
    dangling_reference,
    undefined,
    unexpanded_abbreviation,
    unused,
)
from defext_allennlp.glossary.checks.agreement import Agreement
from defext_allennlp.glossary.checks.finding import Finding
from defext_allennlp.glossary.checks.paragraphs import read_paragraphs
from defext_allennlp.glossary.decisions.decision import Decision, Decisions, is_silenced
from defext_allennlp.glossary.term_key import closest, term_key

logger = logging.getLogger(__name__)

RULES = {
    rule.RULE: rule.check
    for rule in (undefined, unused, conflict, dangling_reference, unexpanded_abbreviation)
}


def check_sources(
    sources: Iterable[Source],
    *,
    decisions: Optional[Decisions] = None,
    per_source: bool = False,
    on_error: Callable[[InputError], None] = logger.warning,
) -> list[Finding]:
    """
    The findings in the order of the text. The sources are one agreement, unless `per_source`.
    `on_error` hears of each that is not in English.
    """
    findings: list[Finding] = []
    for _, own in groupby(sources, lambda source: per_source and source.name):
        findings += _findings(Agreement(read_paragraphs(own, on_error)))
    return unsettled(findings, decisions or {})


def unsettled(findings: Iterable[Finding], decisions: Decisions) -> list[Finding]:
    """Those that the decisions leave standing."""
    by_key: defaultdict[str, dict[str, Decision]] = defaultdict(dict)
    for name, decision in decisions.items():
        by_key[term_key(name)][name] = decision
    return [own for own in findings if not _is_settled(own, by_key[term_key(own.term)])]


def _findings(agreement: Agreement) -> list[Finding]:
    names = dict.fromkeys(paragraph.source.name for paragraph in agreement.paragraphs)
    order = {name: number for number, name in enumerate(names)}
    findings = (finding for check in RULES.values() for finding in check(agreement))
    return sorted(findings, key=lambda finding: (order[finding.source], finding.span))


def _is_settled(finding: Finding, decisions: Decisions) -> bool:
    """The editor has silenced it, or said that this is no term, or given the missing meaning."""
    name = closest(finding.term, decisions)
    lacks_meaning = finding.rule in (undefined.RULE, unexpanded_abbreviation.RULE)
    return name is not None and (
        is_silenced(decisions, finding.term, finding.rule)
        or decisions[name].rejects
        or (lacks_meaning and bool(decisions[name].definition))
    )
