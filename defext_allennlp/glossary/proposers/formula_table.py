"""
The formulas. Where two match the same name, the first has it. No row needs another.

A score is the share of a row's definitions that are usable as they stand, as
`tools/bundling/score_formulas.py` measures it.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple, Optional

from defext_allennlp.documents.lists import MARKER
from defext_allennlp.glossary.proposers import labels
from defext_allennlp.glossary.proposers.terms import LISTED, QUOTED, UNQUOTED


class Formula(NamedTuple):
    """
    The pattern's group `names` holds the term. The definition follows the match, unless `phrase`
    is there to find it in the clause before. A text with none of the `cues` is not searched.
    """

    name: str
    example: str
    score: float
    cues: tuple[str, ...]
    pattern: str
    phrase: Optional[labels.Kind] = None

    def find(self, text: str) -> Iterable[re.Match[str]]:
        return re.finditer(self.pattern, text) if any(cue in text for cue in self.cues) else ()


# What stands before a term

_THE_TERM = r"(?:\b(?:[Tt]he|[Aa]n?|[Tt]o) )?(?:\b(?:[Tt]erm|[Ww]ord|[Ee]xpression|[Pp]hrase)s? )?"
_SCOPE = (
    r"\b(?:(?:[Ii]n|[Uu]nder|[Tt]hroughout) (?:this|these|(?:sub)?(?:section|paragraph)s?)"
    r"|[Ff]or (?:the |this |these )?purposes?|(?:[Aa]s|[Ww]hen|[Ww]here) used (?:in|herein))\b"
    r"[^,;:\n]{0,80}+(?:, (?:except|unless)[^,;:\n]{1,60}+)?[,:] "
    r"|\b(?:[Ff]or (?:this purpose|these purposes)|In (?:this|these) \w+) "
)
_PARAGRAPH = r"(?<![^\n])"
_NUMBERED = rf"(?:{_PARAGRAPH}(?:\d+ (?=\())?|(?<=[;:.] )|(?<=; and ))(?:{MARKER} ){{1,3}}"
_WHERE = r"(?<=[,;] where )|(?<=\(where )|(?<=, in which )"
_CLAUSE = (
    rf"(?:{_NUMBERED}|{_SCOPE}|{_PARAGRAPH}|(?<=[.;:\d] )|(?<=\.[—–])|(?<=[;,] and )"
    rf"|{_WHERE})"
)

# What stands between a term and its verb

_ASIDE = r"(?:[^.;:\"“”\n]|\.(?=\w)){0,140}?"
# Words that cannot be a part of the term: ", in relation to a ship,"
_LIMIT = (
    r"(?:,? (?:in (?:relation|respect|reference)|with (?:respect|reference)|except"
    rf"|(?:as|when|where) (?:used|applied|defined)|for (?:the )?purposes?|of an?)\b{_ASIDE}"
    r"|, (?:of|in|for) [^,.;:\n]{1,100}+,)??"
)
_ANY_LIMIT = (
    r"(?:,? ?\([^()\n]{1,100}+\)|,? (?:in|of|for|as|when(?:ever)?|where(?:ver)?|with|under|used|on"
    r"|except|unless|at|by|herein|whether|other than|subject to|and (?:its|similar"
    rf"|\w+ thereof))\b{_ASIDE}"
    r"(?<! that)(?<! which)(?<! this)(?<! it)(?<! to)"
    r"| (?:an? |the )?(?!and |or |this |that |which |it |not |never |no )[a-z]+(?= (?:shall mean"
    r"|means)))??"
)

# Verbs

_MODAL = (
    r"[,:]? ?(?:[–—-] )?\b(?:(?:shall|will|must|should) )?"
    r"(?:(?:each|also|collectively|generally|both|all) )?"
)
_MEANS = (
    r"(?i:means?(?: and (?:shall )?(?:includes?|refers? to))?|refers?(?:,? \w+ly,?)? to|denotes?"
    r"|signif(?:y|ies)|(?:is|are|be) (?:hereby |herein )?(?:(?:defined|understood|construed|deemed"
    r"|taken|interpreted|used|intended)(?: here(?:in)?)? to (?:mean|refer to)"
    r"|(?:defined|understood)(?: here(?:in)?)? (?:as(?: meaning| follows)?|to be)))\b"
    r"(?!,? (?:nor|or|and|to (?:you|us|them|me)|(?:something )?different)\b)"
)
_HAS_THE_MEANING = r"(?:has|have|bears?) (?=(?:the|its|their) (?:\w+ ){0,2}(?:meaning|definition))"
_IS_DEFINED_IN = r"(?:is|are|be) (?=(?:as )?defined (?:in(?! terms)|under|below|above)\b)"
_PLAIN_MEANS = (
    r"[,:]? (?:[–—-] )?(?:shall mean|will mean|means)\b(?: and includes)?"
    r"(?! that (?!part|portion|certain|period))"
)
_WE_MEAN = (
    r"(?:(?:we|it|this|that) means?|we(?: are|['’]re) (?:referring to|talking about)"
    r"|to (?:mean|refer to|describe))\b"
)
_NOUN_PHRASE = (
    r"(?=(?:an?|the|any|all|those|each|every|one(?! of)|(?:some|any|every)(?:one|thing)"
    r"|information|data"
    r"|[A-Z\d]\w+)\b)"
)
_IN_CAPITALS = (
    r"(?=(?:[A-Z\d][^\s,:]{0,40}+ (?:(?:of|and|or|the|for|in|to|on) ){0,2}){0,8}"
    r"[A-Z][^\s,:]{0,40}+(?:[,:]| \(| [–—-] | shall mean| will mean| means))"
)

# Labels

_LABEL = (
    r"\( ?(?i:(?:each|together|collectively|individually|jointly|here(?:in)?(?:after)?|also|and"
    r"|called|(?:referred to|known)(?: here(?:in)?(?:after)?| below| in this \w+)? as"
    r"|the|this|these|an?)[ ,]+){0,6}"
    rf"(?=.(?:(?:the )?[A-Z]|we\b|you\b|us\b)){QUOTED}"
    r"(?:,? (?:as applicable|for short)|[,;]? and,? together with [^()]{1,120})? ?\)"
)
_CALLED = (
    r"(?:,|,? (?:is|are|shall be|may be|will be)) "
    r"(?:(?:here(?:in)?after|collectively|together|jointly|sometimes) ){0,3}"
    r"(?:referred to(?: (?:here(?:in)?(?:after)?|collectively|together|below|in th[a-z]+ \w+)){0,2}"
    rf" as|(?<=after )called) (?:the |an? )?(?=.[A-Z]){QUOTED}"
)


def _quoted_before(*words: str) -> tuple[str, ...]:
    return tuple(quote + word for quote in "\"”’'»" for word in words)


_QUOTES = ('"', "”", "»", "‘", " '")
_END_OF_LABEL = _quoted_before(")", " )", ",", ";", " and", " for", " as")

FORMULAS = (
    Formula(
        "quoted means",
        "“Berth” means a place to moor.",
        0.92,
        ("mean", "Mean", "MEAN", "refer", "denote", "signif", "defined", "understood"),
        rf"{_THE_TERM}{QUOTED}{_ANY_LIMIT}{_MODAL}{_MEANS}",
    ),
    Formula(
        "quoted has the meaning",
        "“Berth” has the meaning given in clause 2.",
        0.98,
        ("meaning", "defin"),
        rf"{_THE_TERM}{QUOTED}{_ANY_LIMIT}{_MODAL}(?:{_HAS_THE_MEANING}|{_IS_DEFINED_IN})",
    ),
    Formula(
        "quoted includes",
        "“Berth” includes a pontoon.",
        0.9,
        ("include", "cover"),
        rf"{_CLAUSE}{_THE_TERM}{QUOTED}{_LIMIT},? (?:shall |will )?(?=(?:include|cover)s?\b)",
    ),
    Formula(
        "quoted is",
        "A “Berth” is a place to moor.",
        0.65,
        _QUOTES,
        rf"{_CLAUSE}{_THE_TERM}{QUOTED}{_LIMIT},? "
        rf"(?:(?:is|are|shall be)(?: {_NOUN_PHRASE}|[ :—]\s*(?=\((?:a|i|1)\)))|consists? of"
        r"|comprises?)",
    ),
    Formula(
        "quoted if",
        "A boat is “laid up” if it has not sailed for a year.",
        0.73,
        _QUOTES,
        r"\b(?:is|are|be) (?:(?:regarded|treated|considered|deemed)(?: as| to be)? )?(?:an? )?"
        rf"{QUOTED}(?: for (?:the )?purposes of [\w ()]{{1,30}}?)?,? (?=(?:only )?if |when )",
    ),
    Formula(
        "quoted with a colon",
        "(a) ‘berth’: a place to moor;",
        0.67,
        _quoted_before(":", " :", " –", " —", " -"),
        rf"(?:{_NUMBERED}|{_PARAGRAPH})(?=(?:\S{{1,40}} ){{0,4}}?\S{{1,40}}(?::| [:–—-])\s)"
        rf"{QUOTED}(?: ?:| [–—-])\s+(?=[a-z(]|(?:An?|The|Any|All) [a-z]|[A-Z][a-z]+ [a-z])",
    ),
    Formula(
        "quoted with a list",
        "The term “berth”— (A) means a place to moor; and (B) includes a pontoon.",
        0.5,
        (") means", ") includes", ") has the"),
        rf"{_THE_TERM}{QUOTED}{_LIMIT} ?[—–:-](?=\s+{MARKER} (?:means|includes|has the)\b)",
    ),
    Formula(
        "references to",
        "References to a “berth” are to a place to moor.",
        0.75,
        ("eference",),
        rf"\b(?:(?:[Aa]n?y?|[Aa]ll) )?[Rr]eferences? (?:in th[a-z]+ \w+ |herein )?to {_THE_TERM}"
        rf"{QUOTED}(?: in th[a-z]+ \w+)? "
        r"(?:(?:is|are|shall be) (?:(?:a )?references? )?to\b(?! be )|(?:shall )?(?=includes?\b))",
    ),
    Formula(
        "we mean",
        "When we say “berth”, we mean a place to moor.",
        0.71,
        ("mean", "refer", "talking about", "to describe"),
        r"\b(?:[Bb]y|[Ww]e use|(?:[Ww]hen(?:ever)?|[Ww]here|[Ii]f) we (?:say|use|refer to"
        r"|talk about"
        rf"|mention|write)) {_THE_TERM}{QUOTED}"
        rf"(?: here| (?:in|throughout) (?:this|these|our) [\w ]{{1,30}}?)?,? {_WE_MEAN}",
    ),
    Formula(
        "the terms mean",
        "In this part, the terms berth and berthing mean the use of a quay.",
        0.8,
        ("mean", "refer to"),
        rf"(?:{_NUMBERED}|{_SCOPE}|\b(?=[Tt]he \w+s )|{_PARAGRAPH}(?=The term))[Tt]he "
        rf"(?:term|word|expression|phrase)s? {LISTED}{_LIMIT},? (?:shall mean|means?|refer to)\b"
        r"(?! that)",
    ),
    Formula(
        "capitalised means",
        "Mooring Fee means the price of a berth.",
        0.98,
        ("mean",),
        rf"{_CLAUSE}(?:(?:The|An?) )?{_IN_CAPITALS}{UNQUOTED}{_LIMIT}{_PLAIN_MEANS}",
    ),
    Formula(
        "item means",
        "(3) Mooring fee or fee means the price of a berth.",
        0.97,
        ("mean",),
        rf"(?:{_NUMBERED}|{_SCOPE}|{_PARAGRAPH}(?=[a-z])|(?<=; )|(?<=; and )|{_WHERE})"
        rf"{_THE_TERM}{UNQUOTED}{_LIMIT}{_PLAIN_MEANS}",
    ),
    Formula(
        "paragraph means",
        "Mooring fee means the price of a berth.",
        0.88,
        ("mean",),
        rf"{_PARAGRAPH}(?!\w+ing (?:\S+ ){{3,}}means){UNQUOTED}{_LIMIT}{_PLAIN_MEANS}",
    ),
    Formula(
        "unquoted has the meaning",
        "Berth has the meaning given in clause 2.",
        0.96,
        ("meaning",),
        rf"{_CLAUSE}{_THE_TERM}{UNQUOTED}{_LIMIT},? (?:shall )?{_HAS_THE_MEANING}"
        r"(?=the (?:same )?meanings?,? (?:as|assigned|given|set|ascribed|specified|provided|in)\b)",
    ),
    Formula(
        "item includes",
        "In this Act, berth includes a pontoon.",
        0.97,
        ("includes",),
        rf"(?:{_PARAGRAPH}(?!{MARKER})|{_SCOPE})(?=[a-z]){UNQUOTED}{_LIMIT},? (?=includes\s+\S)",
    ),
    Formula(
        "label of a date",
        "It starts on 3 May 2031 (the “Start Date”).",
        0.93,
        _END_OF_LABEL,
        _LABEL,
        labels.date,
    ),
    Formula(
        "label of a party",
        "It is made with Quay Ltd, a company in Hull (the “Owner”).",
        0.9,
        _END_OF_LABEL,
        _LABEL,
        labels.party,
    ),
    Formula(
        "label of a title",
        "It follows the Quays Act 2031 (the “Act”).",
        0.97,
        _END_OF_LABEL,
        _LABEL,
        labels.title,
    ),
    Formula(
        "label of a subject",
        "The party that gives notice (the “Sender”) shall pay.",
        0.84,
        _END_OF_LABEL,
        rf"{_LABEL}(?=,? (?:shall|will|may|must|is|are|has|have|agrees)\b)",
        labels.subject,
    ),
    Formula(
        "label of an object",
        "The Owner shall supply a mooring with power (the “Berth”).",
        0.58,
        _END_OF_LABEL,
        _LABEL,
        labels.direct_object,
    ),
    Formula(
        "party referred to as",
        "It is made with Quay Ltd, hereinafter called the “Owner”.",
        0.8,
        ("referred to", "after called"),
        _CALLED,
        labels.party,
    ),
    Formula(
        "subject referred to as",
        "The quay and its sheds are referred to as the “Site”.",
        0.8,
        ("referred to", "after called"),
        _CALLED,
        labels.subject,
    ),
)

# The rows that find more than the bundled model does on dev. The others find no term for a glossary
# by themselves: they add to the model's entries, and tell `defext check` what is formally defined.
BETTER_THAN_THE_MODEL = frozenset(
    [
        "quoted means",
        "quoted has the meaning",
        "quoted is",
        "label of a subject",
        "label of an object",
    ]
)
