"""The phrase that a label names, as in: Moor Lane Ltd, a company in Leeds (the “Supplier”)."""

import re
from collections.abc import Callable
from typing import Optional

from defext_allennlp.core.document import Document, Span
from defext_allennlp.core.labels import TERM
from defext_allennlp.documents.lists import MARKER
from defext_allennlp.glossary.proposers.bounds import trimmed

# Given the clause before a label, and the label: where in the clause one kind of phrase begins.
Kind = Callable[[str, str], Optional[int]]

_LONGEST_CLAUSE = 400
_LONGEST_OBJECT = 14

# All before the end of another label, a colon or a semicolon is another clause.
_EARLIER = re.compile(
    r"(?s:.*(?:[\n;]|:\s|[\"”’] ?\)|(?:referred to as|called) [^\"“]{0,9}[\"“][^\"”]{1,60}[\"”]"
    rf"|^WHEREAS\b))?(?:[\s,]|(?:and|or)\b|{MARKER})*"
)

_CAPITALISED = r"(?!This\b|THIS\b|AND\b)(?:[a-z]*+[A-Z]|[a-z]++\.com\b|\d++[A-Z])[\w&'’.-]*+"
_SUFFIX = (
    r"(?i:inc|incorporated|corp|corporation|co|company|ltd|limited|l\.?l\.?[cp]|l\.?p|plc|gmbh"
    r"|ag|s\.?a|[bn]\.?v|n\.a|pty|pte|ab|oy|sarl|cic)\b\.?"
)
_NAME = (
    r"(?<![\w&'’.-])(?:[Tt]he )?(?!(?i:in|on|if|as|for|by|each|any|an?|between|and) )"
    rf"{_CAPITALISED}(?:(?: of| of the| for| &| de)? {_CAPITALISED}|,? {_SUFFIX}){{0,9}}"
)
_PARTY = re.compile(
    r"(?:^|(?i:\b(?:(?P<between>between|among)|and|by|with|to|is|are|of(?= \D+ of \d)|from)) )"
    rf"(?P<name>{_NAME}(?: (?:and|AND) {_CAPITALISED},? {_SUFFIX})?)(?: \([^()]{{1,60}}\))?"
    r"(?:(?P<described>, an? | an? (?=[\w ]{0,40}(?i:company|corporation|partnership)\b))"
    r"|,? (?:whose|having|with (?:its|an?|offices|principal|registered)|located|incorporated|based"
    r"|registered|residing|doing business|trading as|of \d)|, (?:of |\d)|$)"
)
_TITLE = re.compile(
    rf"(?:(?:[Tt]his|THIS|[Tt]hese) )?{_NAME}(?: (?:of )?\d{{4}})?(?:, as amended)?$"
)
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_DAY = r"(?:\b\d{1,2}(?:st|nd|rd|th)?|\[?_{1,20}\]?)"
_DATE = re.compile(
    rf"(?i)(?:(?:the |this )?{_DAY} (?:day )?(?:of )?{_MONTH}|{_MONTH} {_DAY}),? ?\d{{4}}$"
)

_MAIN_VERB = re.compile(
    r"(?<!which )(?<!that )(?<!who )(?<!as )(?<!you )(?<!we )\b(?:shall|will|may|must|can|should"
    r"|would|is|are|was|were|has|have|hereby|agrees?|does|do)\b(?! (?:located|situated|at)\b)"
)
_DETERMINER = (
    r"\b(?:the|an?|any|all|each|every|either|this|these|certain|its|their|our|your|such"
    r"|one or more)\b"
)
_SUBJECT = re.compile(rf"(?:[^,]{{1,80}}, (?={_DETERMINER}))??(?P<phrase>(?i:{_DETERMINER}) .*)")
_OBJECT = re.compile(
    r"\b(?:(?:shall|will|may|must|hereby|(?:agrees?|wish(?:es)?|desires?|intends?) to|has|have)"
    r"(?: not| also| \w+ly)? (?!be\b|commence|begin|continue|end|expire|terminate)\w+(?: and \w+)?"
    r"|(?:[Ww]e|[Yy]ou|[A-Z]\w+) (?:owns?|operates?|provides?|offers?|sells?|grants?|leases?"
    r"|lets?))"
    rf"(?:(?: to)? (?:the )?(?:[A-Z]\w+|you|us)(?: with)?| into)? (?={_DETERMINER})"
)


def named_phrase(passage: Document, end: int, label: Span, kind: Kind) -> Optional[Span]:
    """The phrase of that kind which ends at `end`, unless it only repeats the label."""
    text, name = passage.text, passage.text_of(label)
    sentence = passage.sentences[max(passage.sentence_index(Span(TERM, end - 1, end)), 0)]
    start = max(sentence.start, end - _LONGEST_CLAUSE)
    skipped = len(_EARLIER.findall(text[start:end])[0])
    if start > sentence.start and not skipped:
        return None
    clause = text[start + skipped : end].rstrip(" ,")
    offset = kind(clause, name)
    if offset is None or re.sub("^(?:the|an?) ", "", clause[offset:].lower()) == name.lower():
        return None
    return trimmed(text, start + skipped + offset, start + skipped + len(clause))


def date(clause: str, label: str) -> Optional[int]:
    match = _DATE.search(clause) if label.lower().endswith(("date", "day")) else None
    return match.start() if match else None


def party(clause: str, label: str) -> Optional[int]:
    """A name that is described, or stands alone or after "between", or ends as a company's does."""
    for match in _PARTY.finditer(clause):
        is_company = re.search(rf" {_SUFFIX}$", match["name"])
        is_party = match["between"] or match["described"] or is_company or match["name"] == clause
        if is_party and not _MAIN_VERB.search(clause, match.end()):
            return match.start("name")
    return None


def title(clause: str, label: str) -> Optional[int]:
    """A proper name of which the label is a part."""
    match = _TITLE.search(clause)
    if not match or re.search(r"[A-Z\d]\w*(?:,| and| AND) $|\d $", clause[: match.start()]):
        return None
    return match.start() if label.lower() in match[0].lower() else None


def subject(clause: str, label: str) -> Optional[int]:
    """All of a clause that has no verb yet, less any "Unless agreed otherwise,"."""
    match = _SUBJECT.fullmatch(clause)
    if not match or _MAIN_VERB.search(match["phrase"]):
        return None
    return match.start("phrase")


def direct_object(clause: str, label: str) -> Optional[int]:
    """A few words that follow the clause's last verb, as in "shall pay a fee of £5"."""
    start = max((match.end() for match in _OBJECT.finditer(clause)), default=None)
    if start is None or _MAIN_VERB.search(clause, start):
        return None
    is_plain = len(clause[start:].split()) <= _LONGEST_OBJECT and not re.search(
        r", | to (?:the |be )", clause[start:]
    )
    return start if is_plain else None
