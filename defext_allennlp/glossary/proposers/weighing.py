"""The findings of the model and of the rules, weighed against the document that they are in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import exp, sqrt
from typing import Optional

import numpy as np

from defext_allennlp.core.document import Document
from defext_allennlp.glossary.proposers.features import Candidate, find_candidates
from defext_allennlp.glossary.proposers.headwords import with_aliases
from defext_allennlp.glossary.proposers.mentions import LINKED, PREVIOUS, Mention
from defext_allennlp.glossary.proposers.proposal import MODEL, Proposal
from defext_allennlp.glossary.proposers.ranker import Ranker
from defext_allennlp.glossary.proposers.rules import EXPLICIT, apply_rules

# The tagger decodes a definition from this probability up, and the scores then sort them out.
CANDIDATE_THRESHOLD = 0.05
# For a ranker to choose from, it also brings out terms against these log odds.
TERM_LEAD = 3

# After this many sentences that define nothing, the ranker has most of the say.
_ORDINARY_SENTENCES = 20
# But only if there are this many definitions for it to choose between.
_FEW_DEFINITIONS = 7
# What is left of the score of a model's finding in legal text, or of a loose formula elsewhere.
_OUT_OF_PLACE = 0.25
_LEGALESE = re.compile(
    r"\b(?:shall|here(?:by|in|under|of|to)|thereof|pursuant|licen[sc](?:ee?|or))\b", re.IGNORECASE
)


def weigh(passages: Sequence[Document], ranker: Optional[Ranker]) -> list[list[Proposal]]:
    """
    The findings of each tagged passage. In a text with few definitions, or with little else, each
    is an entry. In a textbook only the key terms are, and the ranker knows them.
    """
    ruled = list(map(apply_rules, passages))
    sentences = [sentence for passage in passages for sentence in passage.sentences]
    defining = sum(sentence.probability or 0 for sentence in sentences)
    brevity = exp((defining - len(sentences)) / _ORDINARY_SENTENCES)
    is_drafted = _is_drafted(passages, ruled)
    doubt = brevity + (1 - brevity) * _OUT_OF_PLACE
    trust = brevity if is_drafted else max(brevity, exp(-defining / _FEW_DEFINITIONS))

    findings = [
        [f if is_drafted or f.score == EXPLICIT else replace(f, score=f.score * doubt) for f in own]
        for own in ruled
    ]
    for candidate, rank in _ranked(passages, ranker):
        mention, text = candidate.mention, passages[candidate.passage].text
        score = trust * _confidence(mention)
        score += (1 - trust) * rank * (_OUT_OF_PLACE if is_drafted else 1)
        term, aliases = with_aliases(text, mention, candidate.headword.span)
        own = findings[candidate.passage]
        # A formula marks its term and its definition more exactly than the tagger does.
        covering = [f for f in own if f.found_by != MODEL and _covers(f, mention)]
        if not any(finding.score >= min(score, EXPLICIT / 2) for finding in covering):
            own[:] = [f for f in own if f not in covering]
            own.append(Proposal(term, mention.definition, aliases, score, MODEL))
    return findings


def _covers(finding: Proposal, mention: Mention) -> bool:
    parts = (finding.term, finding.definition, *finding.aliases)
    return any(part.overlaps(own) for part in parts for own in (mention.term, mention.definition))


def _is_drafted(passages: Sequence[Document], ruled: Sequence[Sequence[Proposal]]) -> bool:
    """Whether it is legal text, which defines its terms by formula."""
    signs = 5 * sum(map(len, ruled)) + sum(len(_LEGALESE.findall(p.text)) for p in passages)
    tokens = sum(len(sentence.tokens) for passage in passages for sentence in passage.sentences)
    return any(ruled) and signs >= max(0.006 * tokens, 10)


def _confidence(mention: Mention) -> float:
    """From the tagger alone."""
    is_paired = mention.origin in (LINKED, PREVIOUS)
    sentence = mention.sentence.probability or 0
    if not mention.sentence.start <= mention.definition.start < mention.sentence.end:
        return sqrt(mention.term.score or 0)
    return sentence * (mention.term.score or 0) ** 0.1 * (1 if is_paired else 0.6)


def _ranked(
    passages: Sequence[Document], ranker: Optional[Ranker]
) -> Iterator[tuple[Candidate, float]]:
    """Each mention's best headword."""
    groups = find_candidates(passages)
    if not (ranker and groups):
        yield from ((group[0], _confidence(group[0].mention)) for group in groups)
        return
    sizes = np.cumsum([len(group) for group in groups])
    for group, scores in zip(groups, np.split(ranker.score(passages, groups), sizes), strict=False):
        yield group[scores.argmax()], float(scores.max())
