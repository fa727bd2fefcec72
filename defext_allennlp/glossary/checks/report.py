"""Findings for people and editors (`text`), and for programs (`jsonl`)."""

from collections.abc import Callable

from defext_allennlp.glossary.checks.finding import Finding
from defext_allennlp.glossary.writers.text import json_line, one_line


def text_line(finding: Finding) -> str:
    if finding.line:
        place = f"{finding.source}:{finding.line}:{finding.column}"
    else:
        page = finding.page and f"page {finding.page}"
        clause = finding.clause and f"clause {finding.clause}"
        place = ", ".join(str(part) for part in (finding.source, page, clause) if part)
    return one_line(f"{place}: {finding.rule}: {finding.message}")


REPORTS: dict[str, Callable[[Finding], str]] = {
    "text": text_line,
    "jsonl": lambda finding: json_line(finding.to_json()),
}
