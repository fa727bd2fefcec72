"""Stands in for the models, so that a test of the pipeline holds whichever one is bundled."""

import re

from defext_allennlp.core.document import Span
from defext_allennlp.glossary.proposers.proposal import Proposal
from defext_allennlp.glossary.proposing import Proposer

# Patterns, with the score and importance that each gives.
_FORMULAS = [
    (r"“(?P<term>[^”]+)” means (?=(?P<definition>[^.]+))", 0.95, 0.1),
    (r"A (?P<term>\w+) is (?P<definition>an? [^.]+)", 0.9, 0.9),
    (r"A (?P<term>[\w ]+) may be (?P<definition>[^.]+)", 0.1, 0.1),
]
_ABBREVIATION = r"(?P<term>[A-Z]+) stands for (?P<definition>[^.]+)"


class FakeProposer:
    def propose(self, passages):
        return [list(self._find(passage.text)) for passage in passages]

    def _find(self, text):
        for pattern, score, importance in [*_FORMULAS, (_ABBREVIATION, 0.9, 0)]:
            kind = "abbreviation" if pattern == _ABBREVIATION else "term"
            for match in re.finditer(pattern, text):
                term, definition = (Span(n, *match.span(n.lower())) for n in ("Term", "Definition"))
                yield Proposal(term, definition, (), score, "rule", importance, kind)


def use_fake_proposer(monkeypatch):
    monkeypatch.setattr(Proposer, "load", lambda *arguments, **options: FakeProposer())
