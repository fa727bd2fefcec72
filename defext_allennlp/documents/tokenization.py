"""
English words and punctuation, split as spaCy splits them for DEFT. Importing spaCy takes seconds
and loads torch where that is installed, which an exported model must do without.
"""

import re

from defext_allennlp.core.document import Token

_ABBREVIATIONS = (
    "Mr Mrs Ms Dr Prof St Mt Jr Sr Gen Gov Sen Rev Inc Ltd Corp Co Bros Ph.D "
    "Jan Feb Aug Sept Oct Nov Dec vs cf viz al approx ca resp"
).split()
# These are abbreviations only before a number: "Fig. 3", but "a ripe fig."
_BEFORE_NUMBERS = "fig figs eq eqs no nos art sec sect ch chap vol para pp def thm ref".split()
_LETTER = r"[^\W\d_]"
_IN_WORD = r"[\w\u00ad\u0300-\u036f]"
_CLITIC = r"['’](?i:s|re|ve|ll|d|m)\b"
_NOT = r"(?i:n['’]t)\b"
# AT&T, O'Brien, notes.txt, COVID-19
_JOINER = rf"(?<={_LETTER})(?:&|(?!{_CLITIC})['’]|\.(?=[a-z])|-(?=\d))(?=\w)"

_TOKEN = re.compile(
    "|".join(
        [
            r"(?<!\S)\S{200,}",
            r"(?:https?://|www\.)\S{0,200}[\w/]",
            r"\w[\w.+-]{0,63}@[\w-]+(?:\.[\w-]+)+",
            rf"(?:{'|'.join(map(re.escape, _ABBREVIATIONS))})\.",
            rf"(?i:{'|'.join(_BEFORE_NUMBERS)})\.(?=\s*\(?\d)",
            rf"(?:{_LETTER}\.){{2,}}|[A-Za-z]\.(?!\w)",
            r"\d+(?:[.,:/]\d+)+\w*",
            rf"{_NOT}|(?<=\w){_CLITIC}|[Cc]an(?=not\b)",
            rf"(?:(?!{_NOT}){_IN_WORD}|{_JOINER})+",
            r"\.{2,}|-{2,}|\S",
        ]
    )
)


def tokenize(text: str) -> list[Token]:
    return [Token(match[0], *match.span()) for match in _TOKEN.finditer(text)]
