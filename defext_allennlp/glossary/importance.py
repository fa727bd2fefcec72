"""Which terms an author would put in a glossary, where bold type says so outright."""

from collections import Counter
from dataclasses import replace

from defext_allennlp.core.document import Document
from defext_allennlp.core.labels import BOLD
from defext_allennlp.glossary.entry import Entry
from defext_allennlp.glossary.proposers.proposal import MODEL, Proposal

# The importance of a term in bold, the most for any other, and the most for one passed over.
_CHOSEN, _LIKELY, _PASSED_OVER = 1.0, 0.99, 0.2
# With this many of its definitions in bold, and this share, a text has chosen its key terms.
_FEWEST_CHOSEN, _LEAST_SHARE = 3, 0.1


def importance_in(passage: Document, proposal: Proposal) -> float:
    is_bold = any(span.label == BOLD and span.overlaps(proposal.term) for span in passage.emphasis)
    return _CHOSEN if is_bold else min(float(proposal.importance), _LIKELY)


def with_authors_choice(senses: list[Entry]) -> list[Entry]:
    """In a text that has chosen its key terms, the model's other finds are not among them."""
    counts = Counter(sense.source for sense in senses)
    chosen = Counter(sense.source for sense in senses if sense.importance == _CHOSEN)
    return [
        replace(sense, importance=min(sense.importance, _PASSED_OVER))
        if sense.found_by == MODEL
        and sense.importance < _CHOSEN
        and chosen[sense.source] >= max(_FEWEST_CHOSEN, _LEAST_SHARE * counts[sense.source])
        else sense
        for sense in senses
    ]
