"""The dependency path between a term and its definition, which Eq. 3 learns to predict."""

from collections.abc import Sequence

from defext_allennlp.core.document import TokenSpan


def dependency_path(heads: Sequence[int], term: TokenSpan, definition: TokenSpan) -> set[int]:
    """The tokens from the term's lowest common ancestor to the definition's, both included."""
    first = _shared_ancestors(heads, term)
    second = _shared_ancestors(heads, definition)
    meeting = next(token for token in first if token in second)
    return set(first).symmetric_difference(second) | {meeting}


def _shared_ancestors(heads: Sequence[int], span: TokenSpan) -> list[int]:
    chains = [_ancestors(heads, token) for token in range(span.start, span.end)]
    shared = set(chains[0]).intersection(*chains)
    return [token for token in chains[0] if token in shared]


def _ancestors(heads: Sequence[int], token: int) -> list[int]:
    """From the token itself up to the root."""
    chain = [token]
    while heads[chain[-1]] != chain[-1]:
        chain.append(heads[chain[-1]])
    return chain
