"""
`unexpanded-abbreviation`: an abbreviation that is never spelled out, and is not common.

The reader has to guess what it stands for.

    The Supplier shall send the QAR each month.

It is spelled out by a definition, or by any phrase with its initials. Words in capitals, numerals,
code, and parts of names or citations ("ISO 9001", "ABC Holdings") are no abbreviations.
"""

import re
from collections.abc import Iterator
from functools import cached_property

from defext_allennlp.core.words import FUNCTION_WORDS
from defext_allennlp.documents.blocks import CODE, HEADING
from defext_allennlp.documents.hyphens import dictionary
from defext_allennlp.glossary.checks.agreement import Agreement
from defext_allennlp.glossary.checks.finding import Finding
from defext_allennlp.glossary.checks.paragraphs import Place
from defext_allennlp.glossary.checks.vocabulary import COMMON_ABBREVIATIONS
from defext_allennlp.glossary.term_key import term_key

RULE = "unexpanded-abbreviation"

_SHORTEST, _LONGEST = 3, 6
_SHORT_FORM = re.compile(
    rf"(?<![\w./\\@#$&<\[=+-])([A-Z]{{{_SHORTEST},{_LONGEST}}})s?(?![\w/\\(&>=+]|[.:–-][\w/])"
)
_NUMERAL = re.compile(r"M{0,3}(?:CM|CD|D?C{0,3})(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})")
# Another word in capitals, or the rest of a name or a citation.
_BOUND_BEFORE = re.compile(r"(?:\b[A-Z]{2,}\W{1,3}|[a-z,] [A-Z]\w+ |\d |\d\. )$")
_BOUND_AFTER = re.compile(r"\W{1,3}[A-Z]{2}|,? (?:\d|§|Inc|Ltd)| [A-Z]|[®™]")
# A word of the dictionary that is rarer than this may as well be an abbreviation: "SOW", "EULA".
_WORD_FREQUENCY = 100


def check(agreement: Agreement) -> Iterator[Finding]:
    places: dict[str, list[Place]] = {}
    for paragraph in agreement.paragraphs:
        for match in _SHORT_FORM.finditer(paragraph.text):
            places.setdefault(match[1], []).append(Place(paragraph, *match.span(1)))
    phrases = _Phrases(agreement, set(places))
    for short, own in places.items():
        if (
            short not in COMMON_ABBREVIATIONS
            and not _NUMERAL.fullmatch(short)
            and len(set(short)) > 1
            and (free := next(filter(_stands_free, own), None))
            and not phrases.explain(short)
            and dictionary()[short.lower()] < _WORD_FREQUENCY
        ):
            yield free.finding(RULE, f"“{short}” is never spelled out.")


def _stands_free(place: Place) -> bool:
    block = place.block
    return not (
        block.kind == HEADING
        or block.text.isupper()
        or _BOUND_BEFORE.search(place.before(30))
        or _BOUND_AFTER.match(place.after())
        or any(start <= place.start - block.start < end for _, start, end in block.marked(CODE))
    )


class _Phrases:
    def __init__(self, agreement: Agreement, sought: set[str]) -> None:
        self._agreement, self._sought = agreement, sought

    def explain(self, short: str) -> bool:
        return (
            term_key(short) in self._agreement.introductions
            or short.lower() in self._words
            or short in self._initials
        )

    @cached_property
    def _words(self) -> set[str]:
        """Those that occur in small letters too, as "Acme" does beside "ACME"."""
        texts = (paragraph.text for paragraph in self._agreement.paragraphs)
        words = {word for text in texts for word in re.findall(r"\b[A-Za-z][a-z]{3,}\b", text)}
        return {word.lower() for word in words}

    @cached_property
    def _initials(self) -> set[str]:
        """Any three words have some initials, so only capitals or four words count."""
        found = set()
        for paragraph in self._agreement.paragraphs:
            words = re.findall(r"[^\W\d_]+(?:['’]s)?|[^\w\s,-]", paragraph.text)
            for own in (words, [word for word in words if word not in FUNCTION_WORDS]):
                letters = "".join(word[0] for word in own)
                runs = re.findall(r"(?=([A-Z][A-Za-z][A-Z]))", letters)
                for length in range(_SHORTEST + 1, _LONGEST + 1):
                    runs += (letters[n : n + length] for n in range(len(letters) - length + 1))
                found |= self._sought.intersection(map(str.upper, runs))
        return found
