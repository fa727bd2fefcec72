"""Short forms that a text spells out: "light-emitting diode (LED)", or the other way round."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Optional

from defext_allennlp.core.document import Document, Span
from defext_allennlp.core.labels import DEFINITION, TERM
from defext_allennlp.glossary.proposers.long_forms import long_form_starts
from defext_allennlp.glossary.proposers.proposal import ABBREVIATION_KIND, RULE, Proposal

_Range = tuple[int, int]
# A short form and its long form.
_Pair = tuple[_Range, _Range]

# The precision measured on the BioADI development set.
_SCORE = 0.95
_LONGEST = 150

_BRACKETS = re.compile(
    rf"[(\[](?=((?:[^()\[\]\n]|[(\[][^()\[\]\n]{{1,20}}[)\]]){{2,{_LONGEST}}})[)\]])"
)
_FIELD = re.compile(r"(?:[^,;:]|[,;:](?! ))+")
_BARE = re.compile(
    r"(?:(?:or|the|an?|also|often|here(?:in)?(?:after)?|called|termed|named|designated"
    r"|(?:short )?for|(?:known|referred to|abbreviated) as|abbreviated(?: to)?|i\.e\.) "
    r"|[ \"“‘'])*(.*?)(?: for short|[ ,\"”’])*"
)
_SHORT = r"(?P<short>(?<![\w&/.-])[a-z]?[A-Z][\w&/-]{0,8}[A-Z\d]s?\b)"
_SOURCE = re.compile(r", (?:(?:19|20)\d\d|n\.d\.)|^\[[A-Z\d-]{6,}$")
_LAST_WORDS = re.compile(r"[^\s(\[\"“‘]+$"), re.compile(r"(?<=[/-])[A-Z]\w+$")
_SHORT_FIRST = re.compile(
    rf"{_SHORT}[\"”’]?(?:(?P<sure>,? (?:which )?(?:is )?"
    r"(?:stands|standing|short|an? (?:abbreviation|acronym)) (?:for|of))|,? or|[:,]| [=–—-])"
    rf" (?:the |an? )?[\"“‘]?(?=(?P<rest>[^\n;:()\"”]{{1,{_LONGEST}}}))"
)
_SHORT_LAST = re.compile(
    r"(?:,? (?:or|(?:also |often |commonly )?(?:abbreviated(?: as| to)?|known as|called))|,)"
    rf" (?:the )?[\"“‘]?{_SHORT}(?=[,.;:)\"”’]| for short|$)"
)
_PHRASE_END = re.compile(r"[,.’](?!\w)|$")


def find_abbreviations(passage: Document) -> list[Proposal]:
    """The term of each is the short form, and the definition is the long form."""
    pairs = dict([*_without_brackets(passage.text), *_with_brackets(passage.text)])
    return [
        Proposal(
            Span(TERM, *short), Span(DEFINITION, *long), (), _SCORE, RULE, kind=ABBREVIATION_KIND
        )
        for short, long in sorted(pairs.items())
    ]


def _with_brackets(text: str) -> Iterator[_Pair]:
    for brackets in _BRACKETS.finditer(text):
        if pair := next(filter(None, _readings(text, brackets)), None):
            yield pair


def _readings(text: str, brackets: re.Match[str]) -> Iterator[Optional[_Pair]]:
    reach = max(brackets.start() - _LONGEST, 0)
    end = reach + len(
        text[reach : brackets.start()].rstrip(' "”’').removesuffix("’s").removesuffix("'s")
    )
    fields = [_bare(text, *field.span()) for field in _FIELD.finditer(text, *brackets.span(1))]
    # It may be a function's argument, "print(PT)", or a source, "(CDC, 2013)" or "[UNICODE]".
    is_tight = end == brackets.start()
    is_doubtful = is_tight or bool(_SOURCE.search(brackets[0] + brackets[1]))
    for field in fields[:2]:
        yield _ending(text, field, end, strict=is_doubtful or field != fields[0])
    for pattern in _LAST_WORDS:
        if not is_tight and (word := pattern.search(text, max(end - 20, 0), end)):
            for field in [*fields[:1], _bare(text, *brackets.span(1))]:
                yield _whole(text, word.span(), field)
    for first, second in pairwise(fields):
        yield _whole(text, first, second, strict=True) or _whole(text, second, first, strict=True)


def _without_brackets(text: str) -> Iterator[_Pair]:
    """Only words such as "stands for" allow more than initials."""
    for match in _SHORT_FIRST.finditer(text):
        for stop in islice(_PHRASE_END.finditer(text, *match.span("rest")), 4):
            long = match.end(), match.end() + len(text[match.end() : stop.start()].rstrip())
            if pair := _whole(text, match.span("short"), long, strict=not match["sure"]):
                yield pair
                break
    for match in _SHORT_LAST.finditer(text):
        if pair := _ending(text, match.span("short"), match.start(), strict=True):
            yield pair


def _bare(text: str, start: int, end: int) -> _Range:
    match = _BARE.fullmatch(text, start, end)
    return match.span(1) if match else (start, end)


def _ending(text: str, short: _Range, end: int, *, strict: bool) -> Optional[_Pair]:
    reach = max(end - _LONGEST, 0)
    start = next(long_form_starts(text[slice(*short)], text[reach:end], strict=strict), None)
    return None if start is None else (short, (reach + start, end))


def _whole(text: str, short: _Range, long: _Range, *, strict: bool = False) -> Optional[_Pair]:
    phrase = text[slice(*long)]
    starts = long_form_starts(text[slice(*short)], phrase, strict=strict)
    return (short, long) if any(" " not in phrase[:start] for start in starts) else None
