"""A glossary lists "eccentricity", where the tagger marks "the eccentricity of the ellipse"."""

import re
from dataclasses import replace
from typing import NamedTuple

from defext_allennlp.core.document import Span
from defext_allennlp.core.labels import ALIAS
from defext_allennlp.core.words import DETERMINERS, FUNCTION_WORDS
from defext_allennlp.glossary.names import WORD, is_abbreviation, spelled_out
from defext_allennlp.glossary.proposers.mentions import Mention

_LONGEST = 7
_MOST_ADDED = 2
_ABOUT_WORDS = frozenset(["term", "word", "phrase", "expression", "so-called", "called"])
_INSIDE_NAMES = frozenset(["of", "the", "and", "in", "to", "for", "on", "at", "as"])
_SHORT_FORM = re.compile(r"[\"”’]? ?\((?:or )?([^\s()]{2,10})\)")


class Headword(NamedTuple):
    """`added` counts the words gained on the left and right. Those lost count as negative."""

    span: Span
    added: tuple[int, int]


def headwords(text: str, mention: Mention) -> list[Headword]:
    """The tagged term without its article, and then the other phrases that it might be."""
    words = list(WORD.finditer(text, mention.sentence.start, mention.sentence.end))
    term = mention.term
    tagged = [
        n for n, word in enumerate(words) if word.start() < term.end and term.start < word.end()
    ]
    while len(tagged) > 1 and words[tagged[0]][0].lower() in DETERMINERS | _ABOUT_WORDS:
        tagged.pop(0)
    # What follows a bracket or a comma is an aside.
    breaks = (
        n for n in tagged[1:] if re.search("[(,;:]", text[words[n - 1].end() : words[n].start()])
    )
    tagged = tagged[: next(breaks, len(words)) - tagged[0]] if tagged else []
    while tagged and _is_function_word(words[tagged[-1]][0]):
        tagged.pop()
    if not tagged:
        return []

    def is_name(first: int, last: int) -> bool:
        phrase = text[words[first].start() : words[last].end()]
        own = [word[0] for word in words[first : last + 1]]
        return (
            phrase == " ".join(own)
            and not (own[0] == "A" or _is_function_word(own[0]) or _is_function_word(own[-1]))
            and all(word in _INSIDE_NAMES or not _is_function_word(word) for word in own)
            and not words[first].start() < mention.definition.start < words[last].end()
            and not words[first].start() < mention.definition.end < words[last].end()
        )

    left, right = tagged[0], tagged[-1]
    ranges = [(left, right)] + [
        (first, last)
        for first in range(max(left - _MOST_ADDED, 0), right + 1)
        for last in range(
            max(first, left), min(right + _MOST_ADDED + 1, first + _LONGEST, len(words))
        )
        if (first, last) != (left, right) and is_name(first, last)
    ]
    return [
        Headword(
            replace(term, start=words[first].start(), end=words[last].end()),
            (left - first, last - right),
        )
        for first, last in ranges
        if any(map(str.isalpha, text[words[first].start() : words[last].end()]))
    ]


def _is_function_word(word: str) -> bool:
    # The "A" of "vitamin A" and the acronym "IT" are not.
    return word.lower() in FUNCTION_WORDS and not word.isupper()


def with_aliases(text: str, mention: Mention, term: Span) -> tuple[Span, tuple[Span, ...]]:
    """The term and its other names. Of a name and its abbreviation, the name is the term."""
    aliases = [
        found[0].span
        for alias in mention.aliases
        if alias.start < mention.sentence.end and alias.end > mention.sentence.start
        if (found := headwords(text, replace(mention, term=alias)))
    ]
    name = text[term.start : term.end]
    if is_abbreviation(name) and text.endswith("(", 0, term.start):
        short, end = term, len(text[: term.start - 1].rstrip())
    elif (match := _SHORT_FORM.match(text, term.end)) and is_abbreviation(match[1]):
        short, end = Span(ALIAS, *match.span(1)), term.end
    else:
        return term, tuple(alias for alias in aliases if not alias.overlaps(term))

    offset = mention.sentence.start
    start = spelled_out(text[short.start : short.end], text[offset:end])
    if start >= 0 and (short is term or offset + start < term.start):
        term = replace(term, start=offset + start, end=end)
    aliases = [short, *(alias for alias in aliases if not alias.overlaps(short))]
    return term, tuple(replace(alias, label=ALIAS) for alias in aliases if not alias.overlaps(term))
