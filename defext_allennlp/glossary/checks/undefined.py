"""
`undefined`: a phrase that is used like a defined term, and never defined.

Its capitals tell the reader that it has an agreed meaning, and there is none.

    The Tenant shall pay the Service Charge each quarter.

Only a text that capitalises its defined terms is searched. Headings, titles, the first words of
sentences, and the names of people, places, bodies and laws are passed over. Each phrase is reported
once, at its first use.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from defext_allennlp.core.words import FUNCTION_WORDS
from defext_allennlp.documents.hyphens import dictionary
from defext_allennlp.glossary.checks.agreement import Agreement
from defext_allennlp.glossary.checks.capitals import (
    NAME,
    OPENER,
    Phrase,
    find_phrases,
    is_in_sentence,
)
from defext_allennlp.glossary.checks.definitions import ABBREVIATION, FORMULA
from defext_allennlp.glossary.checks.finding import Finding
from defext_allennlp.glossary.checks.paragraphs import Place
from defext_allennlp.glossary.checks.vocabulary import TERM_HEADS, TERM_MAKERS
from defext_allennlp.glossary.term_key import term_key

RULE = "undefined"

# A text capitalises its terms if they are this share of its capitalised phrases. In a textbook,
# nearly all of those are names.
_TERM_SHARE = 0.15
# So does one that says "shall" as often as laws and contracts do.
_CHARACTERS_PER_SHALL = 2000
# A name takes none of these.
_QUANTIFIED = re.compile(r"\b(?i:an?|any|each|every|all|no|another|other|its|their|your|our) $")
_PROMISED = re.compile(r",? \(?(?:as )?(?:defined (?:below|above|herein)|herein\w* defined)\b")
_DEFINED_ELSEWHERE = re.compile(
    r",? \(?(?:(?:each |both |all )?as (?:\w+ terms? (?:is|are) )?defined (?:in|by|under|at) "
    r"(?!this)|within the meaning of)"
)
# A phrase that is used once is more likely a title if it ends so, or is longer than this.
_DOCUMENTS = frozenset("Agreement License Licence Law Code Company Program".split())
_MOST_WORDS = 3
_THE = re.compile(r"\b[Tt]he $")
_THIS = re.compile(r"\b(?i:this|these) $")
_MADE_TERM = re.compile(
    rf"\b(?i:an?|any|each|the|such) ((?:{'|'.join(sorted(TERM_MAKERS))}) [a-z]{{3,}})\b"
)
_FEWEST_MADE = 3


def check(agreement: Agreement) -> Iterator[Finding]:
    for uses in (*_capitalised(agreement), *_made_terms(agreement)):
        times = "once" if len(uses) == 1 else f"{len(uses)} times"
        message = f"“{uses[0].text}” is used {times} like a defined term, and never defined."
        yield uses[0].finding(RULE, message)


def _capitalised(agreement: Agreement) -> Iterator[list[Place]]:
    formal = {
        term_key(name.text)
        for definition in agreement.definitions
        if definition.form != ABBREVIATION
        for name in definition.names
    }
    phrases: defaultdict[str, list[Phrase]] = defaultdict(list)
    terms = 0
    for paragraph, known in zip(agreement.paragraphs, agreement.occurrences, strict=True):
        for phrase in find_phrases(paragraph, known):
            phrases[term_key(phrase.place.text)].append(phrase)
        for start, end, keys in known:
            is_term = paragraph.text[start].isupper() and not formal.isdisjoint(keys)
            terms += is_term and is_in_sentence(Place(paragraph, start, end))
    others = sum(any(phrase.role != OPENER for phrase in own) for own in phrases.values())
    if (terms and terms >= _TERM_SHARE * (terms + others)) or _is_legal(agreement):
        titles = _titles(agreement)
        for key, own in phrases.items():
            # "Buyer Affiliate" is only two terms side by side, even if "Buyer" is undefined.
            first, _, rest = own[0].place.text.partition(" ")
            is_pair = term_key(first) in phrases and term_key(rest) in agreement.introductions
            is_explained = key in agreement.introductions or key in titles
            if not is_explained and not (is_pair and len(own) == 1) and _is_used_as_term(own):
                yield [phrase.place for phrase in own if phrase.role != NAME]


def _is_legal(agreement: Agreement) -> bool:
    texts = [paragraph.text for paragraph in agreement.paragraphs]
    duties = sum(len(re.findall(r"\bshall\b", text)) for text in texts)
    return duties * _CHARACTERS_PER_SHALL >= sum(map(len, texts))


def _titles(agreement: Agreement) -> set[str]:
    """Each source's own name, as its first line gives it."""
    firsts = {own.source.name: own for own in reversed(agreement.paragraphs)}.values()
    lines = (own.passage.blocks[0].text[:200] for own in firsts)
    return {term_key(re.split(r",? (?:\(|(?i:version)|v?\d)", line)[0]) for line in lines}


def _is_used_as_term(phrases: Sequence[Phrase]) -> bool:
    places = [phrase.place for phrase in phrases if phrase.role not in (OPENER, NAME)]
    names = [phrase.place for phrase in phrases if phrase.role == NAME]
    if any(_PROMISED.match(place.after()) for place in places):
        return True
    # "this Agreement" needs no definition.
    this = sum(bool(_THIS.search(place.before(12))) for place in places)
    if len(places) <= len(names) or 4 * this >= len(places):
        return False
    if all(place.before(5) == "such " for place in places):
        return False
    if any(_DEFINED_ELSEWHERE.match(place.after()) for place in places):
        return False
    quantified, definite = (
        sum(_is_noun_after(determiner, place) for place in places)
        for determiner in (_QUANTIFIED, _THE)
    )
    words = places[0].text.split(" of ")[0].split()
    has_term_head = term_key(words[-1].lower()) in TERM_HEADS
    is_long = " " in places[0].text
    count = len(places) + is_long * (len(phrases) - len(places) - len(names))
    if count == 1:
        is_owned = words[0].endswith(("’s", "'s"))
        is_title = (words[-1] in _DOCUMENTS and not is_owned) or len(words) > _MOST_WORDS
        return has_term_head + bool(quantified) + (is_long and not is_title) >= 2
    has_both_numbers = len({place.text for place in places}) > 1
    is_often_determined = 3 * quantified > len(places) or (definite >= 2 and len(words) <= 2)
    return has_term_head or has_both_numbers or is_often_determined or _is_role(places)


def _is_role(places: Sequence[Place]) -> bool:
    """A party may go without an article, as a name does: "Shipper shall pay"."""
    role = re.fullmatch(r"([A-Z][a-z]{3,})(?:er|or|ee|able)", places[0].text)
    return bool(len(places) >= 3 and role and f"{role[1].lower()}ing" in dictionary())


def _is_noun_after(determiner: re.Pattern[str], place: Place) -> bool:
    """As in "a Berth for", but not "a Dutch company", where the word belongs to the next noun."""
    following = re.match(r" ([a-z]+)", place.after())
    is_head = not following or following[1] in FUNCTION_WORDS or following[1].endswith(("s", "ed"))
    return is_head and bool(determiner.search(place.before(12)))


def _made_terms(agreement: Agreement) -> Iterator[list[Place]]:
    """Terms without capitals, in a text that defines such terms."""
    if not any(own.form == FORMULA and own.term.text.islower() for own in agreement.definitions):
        return
    uses: defaultdict[str, list[Place]] = defaultdict(list)
    defined: Counter[str] = Counter()
    for paragraph, known in zip(agreement.paragraphs, agreement.occurrences, strict=True):
        starts = {occurrence.start for occurrence in known}
        for match in _MADE_TERM.finditer(paragraph.text):
            if match[1].split()[1] not in FUNCTION_WORDS:
                uses[term_key(match[1])].append(Place(paragraph, *match.span(1)))
                defined[term_key(match[1])] += match.start(1) in starts
    yield from (own for key, own in uses.items() if len(own) >= _FEWEST_MADE and not defined[key])
