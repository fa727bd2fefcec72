"""What a paragraph defines formally, and what it merely introduces. Neither needs a model."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from defext_allennlp.core.document import Span
from defext_allennlp.documents.blocks import DEFINED
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.glossary.checks.paragraphs import Paragraph, Place
from defext_allennlp.glossary.proposers.abbreviations import find_abbreviations
from defext_allennlp.glossary.proposers.cross_references import is_cross_reference
from defext_allennlp.glossary.proposers.formula_table import FORMULAS
from defext_allennlp.glossary.proposers.formulas import match_formulas
from defext_allennlp.glossary.proposers.proposal import ABBREVIATION_KIND, Proposal
from defext_allennlp.glossary.proposers.quotations import find_quotations
from defext_allennlp.glossary.proposers.terms import split_names

# “Berth” means; (the “Berth”); an entry of the author's glossary; Harbour Master (HM).
FORMULA, LABEL, ENTRY, ABBREVIATION = "formula", "label", "entry", "abbreviation"

# A label counts here even if the phrase that it names cannot be made out.
_LABELS = tuple({row.pattern: row for row in FORMULAS if row.phrase}.values())
_LABELLED_CHARACTERS = 200
# Below this, a run of titles and paragraphs only looks like a glossary, and is not said to be one.
_SURE_ENTRY = 0.9

# The brackets after a clause's number hold its title.
_CITES = re.compile(r"\b(?i:section|clause|article) [\d.]+(?: of this \w+)? $")

_PHRASE = r"([A-Z][\w&/-]{0,40}+(?: (?:of )?[A-Z][\w&/-]{0,40}+){0,5})"
_NAMING = re.compile(
    rf"\((?:(?:the|an?|each|together|collectively|here(?:in)?after),? ){{1,4}}{_PHRASE}\)"
    rf"|(?<=[a-z.]{{2}} )\({_PHRASE}\)"
    r"|\b(?:called|termed|(?:en)?titled|known as|referred to(?: \w+){0,3} as|designated as) "
    rf"(?:the |an? )?{_PHRASE}"
    rf"|(?<![^\n])(?:\S{{1,6}} )?{_PHRASE}(?::| [–—-]) (?=[a-z£$€\d\[]|(?:The|An?) )"
)


class Definition(NamedTuple):
    form: str
    # The term, and then its other names.
    names: tuple[Place, ...]
    # For a label, the words that lead up to it.
    wording: Place

    @property
    def term(self) -> Place:
        return self.names[0]

    @property
    def extent(self) -> tuple[int, int]:
        """Within this range, the term is not used but spoken of."""
        parts = self.names if self.form == LABEL else (*self.names, self.wording)
        return min(part.start for part in parts), max(part.end for part in parts)

    @property
    def is_pointer(self) -> bool:
        return self.form != LABEL and is_cross_reference(self.wording.text)


def find_definitions(paragraph: Paragraph) -> list[Definition]:
    """In the order of the text."""

    def place(span: Span) -> Place:
        return Place(paragraph, *span.place)

    def definition(form: str, proposal: Proposal) -> Definition:
        form = ABBREVIATION if proposal.kind == ABBREVIATION_KIND else form
        names = tuple(map(place, (proposal.term, *proposal.aliases)))
        return Definition(form, names, place(proposal.definition))

    document, found = segment(paragraph.text), []
    for row in _LABELS:
        for label in row.find(paragraph.text):
            names = split_names(paragraph.text, *label.span("names"))
            if names and not _CITES.search(Place(paragraph, *label.span()).before()):
                sentence = document.sentences[document.sentence_index(names[0])]
                start = max(sentence.start, label.start() - _LABELLED_CHARACTERS)
                wording = Place(paragraph, start, label.start())
                found.append(Definition(LABEL, tuple(map(place, names)), wording))
    found += (definition(FORMULA, proposal) for proposal in match_formulas(document))
    found += (
        definition(ENTRY, own) for own in paragraph.markup.entries if own.score >= _SURE_ENTRY
    )
    found += (definition(ABBREVIATION, proposal) for proposal in find_abbreviations(document))
    first = {own.term.start: own for own in reversed(found)}
    return [first[start] for start in sorted(first)]


def find_introductions(paragraph: Paragraph) -> Iterator[Place]:
    """Phrases that may be defined here in some other way: quoted, marked, bracketed or "called"."""
    for quotation in find_quotations(paragraph.text):
        yield Place(paragraph, *quotation.term.place)
    names = (name for entry in paragraph.markup.entries for name in (entry.term, *entry.aliases))
    for term in (*paragraph.markup.terms, *names):
        yield Place(paragraph, *term.place)
    for block in paragraph.passage.blocks:
        for _, start, end in block.marked(DEFINED):
            yield Place(paragraph, block.start + start, block.start + end)
    for naming in _NAMING.finditer(paragraph.text):
        yield Place(paragraph, *naming.span(naming.lastindex or 0))
