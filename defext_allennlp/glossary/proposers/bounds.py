"""Where a definition that follows its term begins and ends."""

import re
from collections.abc import Sequence
from typing import Optional

from defext_allennlp.core.document import Document, Span
from defext_allennlp.core.labels import DEFINITION
from defext_allennlp.documents.lists import MARKER, follows, is_first, marker_at
from defext_allennlp.documents.paragraphs import ends_sentence
from defext_allennlp.documents.passages import ITEM_BREAK

# "means, in relation to a ship, its master". A dash that touches a number is a minus sign.
_LEAD_IN = re.compile(
    r"(?:,? (?:collectively|individually|together|generally|without limitation)\b(?! (?:or|and) )"
    r"|(?:,| (?=with re|in re|for (?:the )?purpose)) ?(?:in|with|for|as|at|on|when|where|subject to"
    r"|other than|according to|unless|except|but|if)\b[^,:;\n]{1,150}+"
    r"(?:(?:, \w+){1,3},? (?:or|and) \w+(?=, (?:the|an?|any|its) ))?[,:](?=\s)"
    r"| that(?=[:\s]+(?:(?:the|an?|you|we|it|there) |\())"
    r"|[\s,:—]|[–-]++(?![\d.£$€])){0,12}"
)
_TRAILS = re.compile(r"(?:[\s,;:—]|(?<!\.[A-Za-z])\.|(?<=[;,]\s)(?:and|or)\b)*$")
_QUOTED_WHOLE = re.compile(r"[\"“‘][^\"“”‘’]+[\"”’]")
_BEFORE_NEXT = re.compile(
    rf"(?:[\s,;:(]|(?<!\S){MARKER}|\b(?:and|or|but|where(?:by|in|as)|while|provided that"
    r"|(?:and )?for (?:this|these|which|the) purposes?(?: of this \w+)?)\b)*$"
)
_BRACKET = re.compile(r"[()]")
_INLINE_ITEM = re.compile(rf"([;,] (?:and |or )?)?(?<!\S)({MARKER})")
# What may follow a list's last semicolon and still belong to the definition.
_CODA = re.compile(r"(?:but|and|or|provided|in each case|excluding|except|that|which|whether)\b")

# Stops that the segmenter takes for the end of a sentence: "Sched. B to", "Subd. 4 of".
_SHORTENED = re.compile(
    r"(?<=\b(?:e\.g|i\.e)\.) |\b(?i:sched|sch|subsecs?|secs?|cls?|arts?|paras?|regs?|exh?|appx?|att"
    r"|pt|subch|stat|pub|fed|dept|govt|assn|ave|blvd|rd|ste|incl|excl|nos?)\. "
    r"(?!(?:The|This|It|If|In|An|Any|Each|We|You) |A [A-Z]|[\"“‘])"
    r"|[A-Za-z]\. (?=(?:[A-Z]{1,4}|\d+\w?)(?:[,;)]|\.$| (?:to|of|in|and|or|here\w+|attached)\b))"
)
# And one that it takes for an initial's.
_LETTERED = re.compile(
    r"\b(?:Exhibit|Schedule|Annex|Appendix|Attachment|Part|Party|Class) [A-Z]\.(?= [A-Z\d(\"“])"
)
_NARROWS = re.compile(
    r"\s?(?:(?:However|But|For (?:the avoidance of doubt|clarity|greater certainty)"
    r"|(?:Notwithstanding|Without limit|For (?:the|this|these|purposes))[^,]{1,60}),? )?"
    r"(?:(?:an?|the|such|this) )?(?:(?:term|expression|word|definition of) (?!do|shall|will|also"
    r"|[ie][nx]cl))?"
    r"[\"“‘']?(?P<subject>[^.;\n]{1,80}?)[\"”’']?(?:,? however,)? "
    r"(?:(?:do|does|shall|will|may|can|also|not|never|expressly|specifically|do"
    r"(?:es)?n['’]t) ){0,4}"
    r"(?:includes?|excludes?|covers?|extends? to|(?<=not )(?:mean|apply to|refer to))\b",
    re.IGNORECASE,
)
_SHUTS_OUT = re.compile(
    r"[^.;\n]{1,200}? (?:is|are|shall be) (?:(?:expressly |specifically )?excluded|not included"
    r"|not (?:considered |treated as )?(?:an? )?(?P<term>[^.;\n]{1,80}))(?:\.|$)"
)
_STANDS_FOR_TERM = frozenset("it they this that these term expression definition".split())


def definition_after(
    passage: Document, wording: Span, term: Span, later: Sequence[int], limit: int
) -> Optional[Span]:
    """
    The rest of the sentence that a formula's `wording` begins, with its list, and any sentences
    that say what the term includes or excludes. Other definitions open at the offsets `later`.
    """
    text, name = passage.text, passage.text_of(term)
    start = wording.end + len(_LEAD_IN.findall(text[wording.end : wording.end + 400])[0])
    if start >= limit:
        return None
    end, last_item = _end_of_list(passage, wording, start, name, limit)
    end = _end_of_brackets(text, wording.start, end)
    for offset in later:
        if last_item <= offset <= end and not _narrows(text, offset, name):
            is_aside = text.count("(", start, offset) > text.count(")", start, offset)
            if not (is_aside or text.endswith((" where ", " in which "), 0, offset)):
                end = offset - len(_BEFORE_NEXT.findall(text, max(start, offset - 50), offset)[0])
                break
    return trimmed(text, start, _end_of_inline_item(text, wording, end))


def trimmed(text: str, start: int, end: int) -> Optional[Span]:
    """Without the last stop, or the "; and" before the next item."""
    end -= len(_TRAILS.findall(text, max(end - 20, start), max(start, end))[0])
    if _QUOTED_WHOLE.fullmatch(text, start, end):
        return trimmed(text, start + 1, end - 1)
    return Span(DEFINITION, start, end) if any(map(str.isalnum, text[start:end])) else None


def _end_of_list(
    passage: Document, wording: Span, start: int, name: str, limit: int
) -> tuple[int, int]:
    """The end, and the start of the last item that certainly belongs to the definition."""
    text = passage.text
    own = marker_at(text, text.rfind("\n", 0, wording.start) + 1)
    inner = list(filter(None, [marker_at(text, start)]))
    has_bare_items = not inner and ITEM_BREAK in text[wording.end : start]
    item = last_item = start
    while (item_end := text.find(ITEM_BREAK, item, limit)) >= 0:
        end = _end_of_sentences(passage, item, name, item_end)
        above, item = text[max(item, item_end - 8) : item_end], item_end + len(ITEM_BREAK)
        marker, opens = marker_at(text, item), above.endswith((":", "—", "–", "-"))
        is_next_item = marker and any(follows(marker, other) for other in inner[-30:])
        if is_next_item or (end == item_end and _narrows(text, item + len(marker or ""), name)):
            last_item = item
        elif end < item_end or ends_sentence(above):
            return end, last_item
        elif opens:
            has_bare_items |= not marker
        elif marker:
            if (own and follows(marker, own)) or not (inner or is_first(marker)):
                return end, last_item
        elif above.endswith(";") and not (has_bare_items or _CODA.match(text, item)):
            return end, last_item
        inner += filter(None, [marker])
    return _end_of_sentences(passage, item, name, limit), last_item


def _end_of_sentences(passage: Document, start: int, name: str, limit: int) -> int:
    text, sentences = passage.text, passage.sentences
    start += len(marker_at(text, start) or "") + 1
    index = passage.sentence_index(Span(DEFINITION, start, start))
    while True:
        end = min(sentences[index].end, limit)
        for stop in _LETTERED.finditer(text, max(start, sentences[index].start), end):
            if not _narrows(text, stop.end(), name):
                return stop.end()
        index += 1
        if index == len(sentences) or sentences[index].start >= limit:
            return end
        stops = _SHORTENED.finditer(text, max(end - 10, 0), end + 20)
        is_shortened = any(stop.end() == end + 1 for stop in stops)
        if ends_sentence(text[max(end - 8, 0) : end]) and not (
            is_shortened or _narrows(text, end, name)
        ):
            return end


def _narrows(text: str, offset: int, name: str) -> bool:
    """Whether a clause such as "It does not include …" begins there."""
    if match := _NARROWS.match(text, offset):
        named = match["subject"].lower()
    elif text.endswith(".", 0, offset) and (match := _SHUTS_OUT.match(text, offset)):
        named = (match["term"] or name).lower()
    else:
        return False
    return named in _STANDS_FOR_TERM or named.rstrip("s") == name.lower().rstrip("s")


def _end_of_brackets(text: str, start: int, end: int) -> int:
    """A definition that opens within brackets ends with them."""
    before = text[max(start - 80, 0) : start]
    if before.rfind("(") > before.rfind(")"):
        depth = 0
        for bracket in _BRACKET.finditer(text, start, end):
            depth += 1 if bracket[0] == "(" else -1
            if depth < 0:
                return bracket.start()
    return end


def _end_of_inline_item(text: str, wording: Span, end: int) -> int:
    """As in: (a) “day” means a weekday; (b) headings are no part of this lease."""
    before = text[max(wording.start - 8, 0) : wording.start].split() or [""]
    if own := marker_at(text, wording.start) or marker_at(f"{before[-1]} "):
        for item in _INLINE_ITEM.finditer(text, wording.end, end):
            if is_first(item[2]) and (
                item[2] == own or item[2][-2:-1].islower() == own[-2:-1].islower()
            ):
                break
            if item[1] and follows(item[2], own):
                return item.start()
    return end
