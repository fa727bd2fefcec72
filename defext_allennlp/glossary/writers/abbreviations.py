from collections.abc import Sequence
from dataclasses import replace

from defext_allennlp.glossary.entry import Entry
from defext_allennlp.glossary.merging import abbreviations_in, merge_entries
from defext_allennlp.glossary.proposers.long_forms import long_form_starts
from defext_allennlp.glossary.proposers.proposal import ABBREVIATION_KIND


def abbreviations_of(entries: Sequence[Entry]) -> list[Entry]:
    """An entry for each short form, also for those that a glossary has only as an alias."""
    return merge_entries(
        replace(sense, term=short, definition=long, kind=ABBREVIATION_KIND, aliases=(), others=())
        for entry in entries
        for sense in (entry.senses if entry.kind == ABBREVIATION_KIND else [entry])
        for short, long in abbreviations_in(sense)
        # An alias may be in capitals and shorten nothing, as "ACME" for "Supplier".
        if sense.kind == ABBREVIATION_KIND or list(long_form_starts(short, long))
    )
