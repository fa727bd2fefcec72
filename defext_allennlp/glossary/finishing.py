"""From the definitions that were found to the glossary that the user asked for."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Optional

from defext_allennlp.glossary.decisions.decision import Decisions
from defext_allennlp.glossary.decisions.review import (
    ADDED,
    Reviewed,
    glossary_of,
    in_order,
    review_found,
    review_missing,
)
from defext_allennlp.glossary.entry import KEY_TERM_IMPORTANCE, Entry
from defext_allennlp.glossary.merging import merge_entries
from defext_allennlp.glossary.term_list import best_for


class Finishing:
    """Merges, decides and selects. It serves one run, and remembers what to tell of it."""

    def __init__(
        self,
        threshold: float,
        key_terms: bool,
        decisions: Decisions,
        terms: Optional[Sequence[str]],
    ) -> None:
        self._threshold, self._decisions, self._terms = threshold, decisions, terms
        # A list of terms has chosen already.
        self._importance = KEY_TERM_IMPORTANCE if key_terms and terms is None else 0
        self._decided: dict[str, Reviewed] = {}
        self._defined: set[str] = set()

    def glossary(self, senses: Iterable[Entry], *, is_last: bool = True) -> list[Entry]:
        """Of several glossaries, the last gets the entries that decisions add."""
        items = review_found(merge_entries(senses), self._decisions)
        self._remember(items)
        if is_last:
            missing = review_missing(self._decisions, self._decided)
            self._remember(missing)
            items = in_order([*items, *missing])
        entries = glossary_of(items, self._threshold, self._importance)
        if self._terms is None:
            return entries
        best = best_for(self._terms, entries)
        self._defined.update(best)
        return list(dict.fromkeys(best.values()))

    def _remember(self, items: Iterable[Reviewed]) -> None:
        for item in items:
            # A wording has not changed while any source still has it.
            is_known = item.name in self._decided and not self._decided[item.name].notice
            if (item.decision.keeps or item.decision.rejects) and not is_known:
                self._decided[item.name] = item

    def notices(self) -> Iterator[str]:
        yield from (item.notice for item in self._decided.values() if item.notice)
        for term in self._terms or ():
            if term not in self._defined:
                yield f"Found no definition of “{term}”."

    def added(self) -> list[str]:
        """The terms that only the decisions define."""
        return [name for name, item in self._decided.items() if item.state == ADDED]
