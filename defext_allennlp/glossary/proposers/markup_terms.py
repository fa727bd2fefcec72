"""Terms that an author marks in running text: by <dfn>, or by emphasis within a definition."""

import re
from collections.abc import Iterator, Sequence
from typing import Optional

from defext_allennlp.core.document import Document, Span
from defext_allennlp.core.labels import TERM
from defext_allennlp.core.words import FUNCTION_WORDS
from defext_allennlp.documents.blocks import BOLD, DEFINED, DEFINITION, ITALIC, Block
from defext_allennlp.documents.lists import after_marker
from defext_allennlp.documents.paragraphs import announces_list, leads_on
from defext_allennlp.glossary.proposers.bounds import trimmed
from defext_allennlp.glossary.proposers.markup_pairs import Placed
from defext_allennlp.glossary.proposers.markup_wording import could_be_headword

_CAPTION = re.compile(
    r"Definition(?: [A-Z\d][\d.]{0,12})?(?: ?\((?P<title>[^()]{1,80})\))?(?:[.:]|$|(?<=\.) )"
)
_TITLE = re.compile(r"\((?P<title>[^()]{1,80})\)\.?$")
_SPACE = re.compile(r"\s+")
# A displayed formula holds its sentence's last stop.
_CLOSES_FORMULA = re.compile(r"\s*(?:\\end\{[\w*]+\}|\\\])")
_MERE_STRESS = FUNCTION_WORDS | frozenset("iff only all both no exactly unique must".split())

_NEAR = r"(?:[^.;:]|[.;:](?=\S)){0,80}?"
_CONDITION = r"(?P<condition>if|iff|when|whenever|provided|just in case)\b"
_VERB = (
    r"(?:(?:is|are) (?:defined (?:as|to be|by)|given by)|is|are|means?|refers? to|denotes?|to be"
    r"|consists? of)(?! (?:called|said|known|termed))\b"
)
_AFTER = re.compile(
    rf"(?:{_NEAR} (?:{_CONDITION}|{_VERB})"
    r"|[”\"]?(?: \([^()]{1,40}\))?(?::| ?[—–]|,(?= an? )))[\s:,]*"
)
_SUPPOSES = re.compile(r"(?:If|When|Whenever)\b")
_CALLED = re.compile(
    r",? (?:(?:is|are) )?(?:\w+ )??(?:called|known as|termed|named|referred to as|said to be)"
    r"(?: an?| the)? [“\"]?$"
)
_OR = re.compile(
    r"[”\"]?,? \(?or,?(?: (?:simply|just|also|sometimes|equivalently|an?|the),?){0,3} [“\"]?"
)
_BY_CASES = re.compile(r"\b(?:resp(?:ectively)?|according|depending)\b")


def find_marked_terms(blocks: Sequence[Placed]) -> Iterator[tuple[int, Span, bool]]:
    """Each with the number of its passage, and whether it lies in a block that is a definition."""
    for number, (passage, block) in enumerate(blocks):
        for _, start, end in block.marked(DEFINED):
            yield from ((*own, False) for own in _term(passage, block, start, end))
        caption = _CAPTION.match(block.text)
        if caption or block.kind == DEFINITION:
            terms = _in_definition(blocks, number, caption.end() if caption else None)
            yield from ((*own, True) for own in terms)


def _in_definition(
    blocks: Sequence[Placed], head: int, after_caption: Optional[int]
) -> list[tuple[int, Span]]:
    """What is emphasised in it, or else its title."""
    passage, first = blocks[head]
    after_caption = after_caption or len(first.text)
    terms, is_marked = [], False
    for number in range(head, len(blocks)):
        own, block = blocks[number]
        is_held = block.depth > first.depth or (own == passage and first.kind != DEFINITION)
        if number > head and (not is_held or block.kind == DEFINITION):
            break
        is_marked |= bool(block.marked(DEFINED))
        for _, start, end in block.marked(BOLD, ITALIC, DEFINED):
            words = re.findall(r"[^\W\d_]+", block.text[start:end].lower())
            is_word = any(len(word) > 1 and word not in _MERE_STRESS for word in words)
            if is_word and (number > head or start >= after_caption):
                terms += _term(own, block, start, end)
    if not (terms or is_marked) and (title := _TITLE.search(first.text, 0, after_caption)):
        terms += _term(passage, first, *title.span("title"))
    return terms


def _term(passage: int, block: Block, start: int, end: int) -> list[tuple[int, Span]]:
    marked = block.text[start:end]
    name = marked.strip(' .,;:“”"')
    start += block.start + marked.find(name)
    return [(passage, Span(TERM, start, start + len(name)))] * could_be_headword(name)


def is_other_name(passage: Document, name: Span, term: Span) -> bool:
    """As in "a tarn, or corrie lake", but not in "high or low according as …"."""
    if not _OR.fullmatch(passage.text, name.end, term.start):
        return False
    return not _BY_CASES.search(passage.text_of(passage.sentences[passage.sentence_index(term)]))


def supposes(passage: Document, term: Span) -> bool:
    """Whether its sentence runs "If it turns, then it is called a runner"."""
    start = _start_of_sentence(passage, term)
    return bool(_SUPPOSES.match(passage.text, start) and _called(passage.text, start, term))


def _start_of_sentence(passage: Document, term: Span) -> int:
    start = passage.sentences[passage.sentence_index(term)].start
    return start + after_marker(passage.text[start : term.start])


def _called(text: str, start: int, term: Span) -> Optional[re.Match[str]]:
    return _CALLED.search(text, max(start, term.start - 60), term.start)


def wording_near(passage: Document, term: Span) -> tuple[Optional[Span], bool]:
    """The definition of a marked term, and whether words such as "is" or "if" point to it."""
    text, index = passage.text, passage.sentence_index(term)
    sentence = passage.sentences[index]
    start = _start_of_sentence(passage, term)
    words = passage.text_of(sentence)
    end = len(text) if leads_on(words) or announces_list(words) else sentence.end
    if closer := _CLOSES_FORMULA.match(text, end):
        end = closer.end()
    if (caption := _CAPTION.match(text, start, sentence.end)) and term.end < caption.end():
        body = _SPACE.match(text, caption.end())
        return trimmed(text, body.end() if body else caption.end(), len(text)), True
    after = _AFTER.match(text, term.end, end)
    called = _called(text, start, term)
    if after and after["condition"]:
        return trimmed(text, after.start("condition"), end), True
    if supposes(passage, term):  # The words before "is called" are then no phrase.
        return trimmed(text, start, end), False
    if called and called.start() > start:
        return trimmed(text, start, called.start()), True
    if after and (definition := trimmed(text, after.end(), end)):
        return definition, True
    is_alone = len(sentence.tokens) <= len(passage.text_of(term).split()) + 2
    return None if is_alone else trimmed(text, start, end), False
