"""Whether words read like a glossary's headword, and like its description."""

import re
from collections.abc import Sequence
from itertools import pairwise

from defext_allennlp.core.words import (
    AUXILIARIES,
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    PRONOUNS,
)
from defext_allennlp.glossary.proposers.long_forms import long_form_starts

_MOST_WORDS = 8
# Only so much of a description is looked at.
_HEAD = 300

# These head an aside, even within a glossary.
_ASIDE = re.compile(
    r"(?:(?:important|editor[’']s|historical|side) )?(?:note|nb|n\.b\.|warning|caution|tip|hint"
    r"|important|example|remark|see|see also|synonym|antonym|related(?: term)?|also known as|aka"
    r"|source|reference|further reading|todo|introduction|overview|interpretation|general"
    r"|contributing|licen[cs]e|acknowledge?ment|(?:table of )?content|definition)s?(?: [\d.]+)?"
    r"|(?:step|stage|phase|day|week|question|option|figure|fig\.|table|chapter|part|section|case"
    r"|exercise|problem|article|clause|version|lesson|item|rule|theorem|lemma)s? "
    r"(?:[\d.]+[a-z]?|[a-z])\b.*",
    re.IGNORECASE,
)
# These name a field of a form, a letter, a diary or a manual's page.
_FIELD = re.compile(
    r"(?:(?:this|latest|previous|former|published) )?(?:author|editor|date|time|to|from|cc|subject"
    r"|title|name|address|e-?mail|phone|tel|fax|website|version|status|price|cost|total|location"
    r"|venue|q|a|question|answer|problem|solution|pro|con|advantage|disadvantage|summary|purpose"
    r"|description|background|conclusion|result|goal|objective|usage|syntax|parameter|argument"
    r"|return|return type|raise|default|type|input|output|proof|scope|deadline|credit|method"
    r"|before|after|(?:mon|tues|wednes|thurs|fri|satur|sun)day)s?",
    re.IGNORECASE,
)
_PARAMETERS = re.compile(
    r"^(?:\w+ )?(?:param(?:eter)?s|arg(?:ument)?s|kwargs|attributes|returns|raises):?$"
    r"|\b(?:parameters|arguments|options|attributes|fields|keys|flags)\b[^.]*:$",
    re.IGNORECASE,
)
_VARIABLE = re.compile(r"\w_\w|^[a-z]+[A-Z][a-z]|\((?:str|int|bool|float|list|dict|optional)\b")
_NOT_A_NAME = re.compile(r"[?!;=]$|\w\([^)]|https?:|@\w|^\[|^--?\w|^[\d\W]*\d[\d\W]*$")
_WORD = re.compile(r"[\w’'-]+|[.:;!?](?!\S)")
_OPENS_CLAUSE = frozenset("that which who whom whose where when how what if whether used".split())
# Verbs that are seldom nouns, for a sentence whose verb no article follows.
_VERB = re.compile(
    r"(?:includ|requir|provid|involv|describ|defin|refer|consist|contain|occur|allow|remain|becom"
    r"|depend|follow|exist|begin|appear|seem|tend|lead|help|mak|tak|giv|com|enabl|represent"
    r"|indicat|explain|suggest|determin|creat|produc|specifi|appli|vari|agre|happen|serv|ensur)e?s?"
    r"|(?:think|know|say|believe|conclude)s?"
    r"|uses|means|acts|works|plays|offers|shows|focuses|cannot|became|began|came|took|gave|said"
)
_IDENTIFIER = re.compile(
    r"\w[_.]\w|[=≡→∈<>*]|^'|[a-z]{2}[A-Z]\w*\)|^\w+ (?:an?|the|your|up|in to) "
)
_OPENS_SENTENCE = (PRONOUNS | AUXILIARIES | DETERMINERS).difference(
    "a an the any one some what".split()
) | frozenset(
    "if while although because since as in on at for with by after before many most all "
    "however now let see please why so but yes no during except just imagine assume suppose "
    "consider never always".split()
)
_OPENS_DEFINITION = frozenset(
    "a an the any anything one how what someone something too able".split()
)
_NARROWS = frozenset("of that which who whose where used for between".split())
# "Sediment left in", "Stones piled loosely on", "Gas rising from", "Adding yeast"
_VERBAL = re.compile(
    r"(?:\S+ ){1,3}(?:\w{2,}[^e]ed|\w{3,}ing|left|made|held|kept|built|paid|sold|drawn"
    r"|lost|worn|grown|found|(?:giv|tak|writt|driv|brok|chos|froz|wov|hidd)en)"
    rf"(?: \S+)?? (?:{'|'.join(sorted(PREPOSITIONS))}|after|before)\b"
    r"|\w{3,}ing "
)
_OPENS_OBJECT = frozenset("a an the your you it them this these us all its their".split())
_TALK = re.compile(r"\b(?:I|me|my)\b(?!/)|\?")
_ARTICLE = re.compile(r"^(?:the term |an? |the )?[\"“‘]?")
_SEE = re.compile(r"[Ss]ee:? (?!also\b)[\"“‘]?([^.;]{1,100}?)[\"”’]?\.?")


def could_be_headword(name: str) -> bool:
    words = name.split(maxsplit=_MOST_WORDS)
    is_clause = len(words) > 2 and not AUXILIARIES.isdisjoint(words)
    return 0 < len(words) <= _MOST_WORDS and not (is_clause or _NOT_A_NAME.search(name))


def is_code_or_order(name: str) -> bool:
    """As "max_age" and "Open a file" are."""
    return bool(_IDENTIFIER.search(name))


def is_aside(name: str) -> bool:
    return bool(_ASIDE.fullmatch(name))


def is_field(name: str) -> bool:
    return bool(_FIELD.fullmatch(name))


def are_parameters(above: str, names: Sequence[str]) -> bool:
    """Whether a list is a manual's, by the line `above` it or by names such as "max_age"."""
    variables = sum(bool(_VARIABLE.search(name)) for name in names)
    is_code = all(name[0].islower() and " " not in name.partition(" (")[0] for name in names)
    return is_code and (4 * variables >= len(names) or bool(_PARAMETERS.search(above[-_HEAD:])))


def is_value(description: str) -> bool:
    """A price, a date, a name or an address has hardly a word in lower case."""
    return len(re.findall(r"(?<!\S)[a-z]{2,}\b(?![@/]|\.\w)", description[:_HEAD])) < 1 + bool(
        re.match(r"\W?\d", description)
    )


def spells_out(description: str, name: str) -> bool:
    if " " in name or sum(map(str.isupper, name)) < 2 or len(description) > _HEAD:
        return False
    return 0 in long_form_starts(name, description)


def pointed_to(description: str) -> str:
    """The X of "See X", or nothing."""
    match = _SEE.fullmatch(description)
    return match[1] if match else ""


def restates(description: str, name: str) -> bool:
    """Whether it opens with a sentence about the term."""
    opening = _ARTICLE.sub("", description[: len(name) + 20].casefold())
    return opening.startswith(_ARTICLE.sub("", name.casefold()).removesuffix("s"))


def is_bare_definition(description: str) -> bool:
    """A phrase with no main verb that names a kind and narrows it: "A rope for raising a sail"."""
    words = _WORD.findall(description[:_HEAD].lower())
    words = words[: next((n for n, word in enumerate(words) if word in ".:;!?"), len(words))]
    if len(words) < 3 or words[0] in _OPENS_SENTENCE or is_value(description):
        return False
    if _TALK.search(description[:_HEAD].partition(". ")[0]):
        return False
    if words[0] == "when":  # "When the tide turns", but not "When it turns, row home".
        return "," not in description[:_HEAD].partition(". ")[0]
    main = words[: next((n for n, w in enumerate(words) if n and w in _OPENS_CLAUSE), len(words))]
    # A quotation, a price, or "Tarns, which are cold, hold few fish".
    if not AUXILIARIES.isdisjoint(main) or re.match(
        r'[“"]|[£$€]\d[\d,.]* |[^,.]{1,40}, (?:which|who) [^,.]*,', description
    ):
        return False
    if any(
        _VERB.fullmatch(word) and before not in FUNCTION_WORDS
        for before, word in pairwise(["", *main])
    ):
        return False
    for count, (word, after) in enumerate(zip(main, words[1:], strict=False)):
        # "Open the gate", "A lock raises the boat"
        is_inflected = word.endswith(("s", "ed")) and word not in ("across", "towards", "plus")
        could_be_verb = is_inflected or (count == 0 and not word.endswith("ing"))
        if could_be_verb and word not in FUNCTION_WORDS and after in _OPENS_OBJECT:
            return False
    if words[0] == "to":  # "To turn the bow", but not "To steer, turn the wheel".
        return "," not in description[:60]
    is_narrowed = not _NARROWS.isdisjoint(words[1:5]) or _VERBAL.match(" ".join(words))
    return words[0] in _OPENS_DEFINITION or bool(is_narrowed)
