import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from defext_allennlp.documents.lists import after_marker
from defext_allennlp.glossary.checks.definitions import (
    Definition,
    find_definitions,
    find_introductions,
)
from defext_allennlp.glossary.checks.paragraphs import Paragraph, Place
from defext_allennlp.glossary.term_key import term_key
from defext_allennlp.glossary.uses import Occurrence, TermIndex


class Agreement:
    """Texts that share their terms, with all that the rules ask of them. Terms go by their keys."""

    def __init__(self, paragraphs: Iterable[Paragraph]) -> None:
        self.paragraphs = list(paragraphs)
        self.definitions: list[Definition] = [
            own for paragraph in self.paragraphs for own in find_definitions(paragraph)
        ]
        # Every place where a term may get its meaning, formally or not.
        self.introductions: defaultdict[str, list[Place]] = defaultdict(list)
        for place in self._introductions():
            self.introductions[term_key(place.text)].append(place)

        index: TermIndex[str] = TermIndex()
        for key, places in self.introductions.items():
            for name in dict.fromkeys(place.text for place in places):
                index.add(name, key)
                if name.endswith("ing"):  # "Processing" defines "to Process".
                    index.add(name.removesuffix("ing"), key)
                    index.add(name.removesuffix("ing") + "ed", key)
        # Of those terms, for each paragraph.
        self.occurrences: list[list[Occurrence[str]]] = [
            list(index.find(paragraph.text)) for paragraph in self.paragraphs
        ]

    def _introductions(self) -> Iterator[Place]:
        yield from (name for definition in self.definitions for name in definition.names)
        emphasised = []
        for paragraph in self.paragraphs:
            yield from find_introductions(paragraph)
            emphasised += [Place(paragraph, *span.place) for span in paragraph.passage.emphasis()]
        # Bold type defines nothing where it marks every use, or a clause's title.
        counts = Counter(term_key(place.text) for place in emphasised)
        for place in emphasised:
            is_first = place.start <= place.block.start + after_marker(place.block.text)
            is_title = is_first and re.search(r"\.", place.text[-1:] + place.after(1))
            if counts[term_key(place.text)] == 1 and not is_title:
                yield place
