"""The names that a formula defines: “Licensor” or “we”; Net Asset Value (NAV)."""

import re
from collections.abc import Iterator

from defext_allennlp.core.document import Span
from defext_allennlp.core.labels import TERM
from defext_allennlp.core.words import ARTICLES, AUXILIARIES, DETERMINERS, FUNCTION_WORDS, PRONOUNS
from defext_allennlp.glossary.proposers.quotations import QUOTATION, find_quotations


def _nested(opens: str, closes: str) -> str:
    """As ‘‘real-time’ tracking system’ is. Marks that are merely doubled nest nothing."""
    words = rf"(?:[^{opens}{closes}\n]|(?<=\w)['’](?=\w)){{0,60}}+"
    inner = rf"(?<!\w){opens}(?=\w){words}{closes}(?!\w)"
    is_doubled = rf"{opens}{words}{closes}{closes}"
    return rf"(?<!\w){opens}(?!{is_doubled}){words}{inner}{words}(?<! ){closes}(?![\w{closes}])"


_NESTED = "|".join(_nested(*marks) for marks in ("‘’", "“”", "''", '""'))
_QUOTED_NAME = re.compile(rf"(?P<nested>{_NESTED})|{QUOTATION}")
_JOINS = r"(?:,? (?:or|and|and/or|also)(?:,? \w+){0,2},? (?:the |an? )?|,? ?(?:the |an? )?| ?/ ?)"
_QUOTATIONS = rf"(?>{_NESTED}|{QUOTATION})(?:{_JOINS}(?>{_NESTED}|{QUOTATION})){{0,7}}+"
_SHORT_FORM = r"[A-Z][\w&./-]{0,9}[A-Z]s?"
_WORD = r"[^\W_](?:[\w&/–-]|[.'’](?=\w)|(?<=\.[A-Z])\.|(?<=s)['’](?! means| shall| has)){0,40}+"

# Patterns for the table of formulas.
QUOTED = rf"(?P<names>{_QUOTATIONS}(?: ?\((?:[a-z]+,? ){{0,4}}(?:{_QUOTATIONS}|{_SHORT_FORM})\))?)"
UNQUOTED = rf"(?!and |or )(?P<names>{_WORD}(?: {_WORD}){{0,8}}?(?: \((?:or )?{_SHORT_FORM}\))?)"
LISTED = rf"(?P<names>{_WORD}(?:,? {_WORD}){{0,11}}?)"

_IN_BRACKETS = re.compile(rf" ?\((?:or )?({_SHORT_FORM})\)$")
_ARTICLE = re.compile(r"the |(?:The|an?) (?=[A-Z])")
_SEPARATOR = re.compile(r",? (?:or|and) |, ")
# These make a clause of what might be a name: "all of which means", "the following terms have".
_NOT_IN_NAMES = (
    (AUXILIARIES | PRONOUNS | DETERMINERS) - ARTICLES
    | frozenset("if when but so also often then therefore thus whereas following herein".split())
    | frozenset("capitalised capitalized words expressions".split())
)


def split_names(text: str, start: int, end: int) -> list[Span]:
    """The names in a match of one of the patterns. There are none if it is a clause."""
    short = _IN_BRACKETS.search(text, start, end)
    end = short.start() if short else end
    if text[start].isalnum():
        names = _unquoted(text, start, end)
    else:
        names = [_bare(text, name) for name in _quoted(text, start, end)]
        if len(names) == 1 and (inner := _IN_BRACKETS.search(text, *names[0].place)):
            names, short = [Span(TERM, names[0].start, inner.start())], inner
    names = [name for name in names if name.start < name.end]
    return [*names, Span(TERM, *short.span(1))] if names and short else names


def _quoted(text: str, start: int, end: int) -> Iterator[Span]:
    for match in _QUOTED_NAME.finditer(text, start, end):
        if match["nested"]:
            yield Span(TERM, match.start() + 1, match.end() - 1)
        else:
            yield from (quotation.term for quotation in find_quotations(text, *match.span()))


def _bare(text: str, name: Span) -> Span:
    article = _ARTICLE.match(text, name.start)
    return Span(TERM, article.end(), name.end) if article else name


def _unquoted(text: str, start: int, end: int) -> list[Span]:
    is_list = text.endswith(("terms ", "words ", "expressions ", "phrases "), 0, start)
    separators = _SEPARATOR.finditer(text, start, end)
    cuts = [n for cut in separators for n in cut.span()]
    cuts = [start, *(cuts if is_list or _are_alternatives(text[start:end]) else ()), end]
    names = [Span(TERM, *place) for place in zip(cuts[::2], cuts[1::2], strict=True)]
    return names if all(_is_name(text[name.start : name.end]) for name in names) else []


def _are_alternatives(phrase: str) -> bool:
    """Whether it is two names, as "mooring fee or fee" is and "oil or gas well" is not."""
    first, *others = phrase.split(" or ")
    stems = {word[:4] for word in first.lower().split()}
    return (
        bool(others)
        and " and " not in phrase
        and all(
            other[0].isupper()
            or " " not in first + other
            or any(word[:4] in stems for word in other.split())
            for other in others
        )
    )


def _is_name(phrase: str) -> bool:
    # The A of "Schedule A" and the IT of "IT system" are no function words.
    words = [word if word.isupper() else word.lower() for word in phrase.split()]
    # Nor is the You of "You means the licensee", since "you" would take "mean".
    return phrase in ("You", "We") or (
        any(map(str.isalpha, phrase))
        and FUNCTION_WORDS.isdisjoint([words[0], words[-1]])
        and _NOT_IN_NAMES.isdisjoint(words)
        and not (len(words) > 1 and re.search(r"(?:al|e|ic|imp|ct|us|nt)ly$", phrase))
    )
