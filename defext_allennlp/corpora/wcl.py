"""WCL (Navigli and Velardi 2010): a `#` line, then `term:` and a line of tagged tokens."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Optional

from defext_allennlp.core.document import Document, Relation, TokenSpan
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.labels import DEFINITION, DIRECT_DEFINES, TERM
from defext_allennlp.corpora.files import Repairs, at_line, find_files, log_repairs, read_lines

PLACEHOLDER = "TARGET"

_FIELDS = ("RGET", "VERB", "GENUS", "REST")
_NAME = "(?:(?:TA)?RGET|VERB|GENUS|REST|HYPER)"
# Any tag in angle brackets, or one of WCL's own that has lost a bracket.
_MARKUP = re.compile(rf"(?:(?<!\S)_)?<\s*/?\s*[A-Za-z]{{3,}}\s*>|</?{_NAME}\b|(?<!\S)/?{_NAME}>")
# An optional chunk tag, then a part of speech: `NP_DT_the`, `CC_and`, `NP_,_,`.
_TAGS = re.compile(r"(?:[A-Z]*_)?(?:[A-Z$]+|[^\w\s]{1,2})_")


def read_wcl(path: Path, *, restore_term: bool = True) -> list[Document]:
    """One document for each record. Without `restore_term`, the term stays `TARGET`."""
    repairs = Repairs()
    files = find_files(path, "wiki_good.txt")
    if path.is_dir():
        files += find_files(path, "wiki_bad.txt")
    documents = [document for file in files for document in _read_file(file, restore_term, repairs)]
    log_repairs(path, repairs)
    return documents


def _read_file(path: Path, restore_term: bool, repairs: Repairs) -> Iterator[Document]:
    lines = read_lines(path)
    is_definition = "good" in path.name.lower()
    if is_definition == ("bad" in path.name.lower()):
        raise InputError(f"{path}: WCL is labelled by file, so its name must hold 'good' or 'bad'.")

    # The `#` lines are not read, because their `[[ ]]` marks would leak the label.
    rows = [(number, line.lstrip()) for number, line in enumerate(lines, 1) if line]
    for (number, line), (_, following) in zip(rows, [*rows[1:], (0, "#")], strict=False):
        if line.startswith("#"):
            repairs["'#' lines with no token line, left out"] += following.startswith("#")
            continue
        with at_line(path, number):
            document = _read_record(line, is_definition, restore_term, repairs)
        yield replace(document, id=f"{path.name}:{number}")


def _read_record(line: str, is_definition: bool, restore_term: bool, repairs: Repairs) -> Document:
    head, colon, body = line.partition(":")
    if not colon or "\t" in head:
        raise InputError("expected the term and a colon before the tokens")
    repairs["records whose '!' mark disagrees with their file, labelled by file"] += (
        head.startswith("!") == is_definition
    )
    term = head.removeprefix("!").replace("_", " ").strip()
    replacement = term if restore_term and term else PLACEHOLDER

    words: list[str] = []
    fields: list[Optional[str]] = []
    mentions = []
    for word, field in _read_tokens(body, repairs):
        parts = word.replace(PLACEHOLDER, replacement).split()
        if PLACEHOLDER in word:
            mentions.append(TokenSpan(TERM, len(words), len(words) + len(parts)))
        words += parts
        fields += [field] * len(parts)
    if not words:
        raise InputError("there are no tokens after the colon")

    document = Document.from_words([words])
    sentence = replace(document.sentences[0], is_definition=is_definition)
    document = replace(document, sentences=(sentence,), group=term.casefold())
    if not is_definition:
        return replace(document, spans=(), relations=())

    definition = _find_definition(words, fields)
    terms = [span for span in mentions if fields[span.start] not in ("GENUS", "REST")]
    if not definition or not terms:
        repairs["definitions with no term or no <GENUS> or <REST>, labelled as sentences only"] += 1
        return document
    spans = (sentence.to_characters(terms[0]), sentence.to_characters(definition))
    return replace(document, spans=spans, relations=(Relation(DIRECT_DEFINES, 1, 0),))


def _read_tokens(body: str, repairs: Repairs) -> Iterator[tuple[str, Optional[str]]]:
    """Each word with the field that it stands in. A field runs until the next one opens."""
    field, opened = None, []
    for cell in body.split("\t"):
        pieces = _MARKUP.sub(
            lambda markup: f" <{''.join(markup[0].split()).strip('_<>')}> ", cell
        ).split()
        repairs["empty tokens, left out"] += not pieces
        repairs["tokens that hold spaces or markup, split"] += len(pieces) > 1
        for piece in pieces:
            if _MARKUP.fullmatch(piece):
                # <RGET> is what replacing the term left of <TARGET>.
                name = piece[1:-1].upper().replace(PLACEHOLDER, "RGET")
                if name in _FIELDS:
                    field = name
                    opened.append(name)
                continue
            tags = _TAGS.match(piece)
            repairs["tokens with no tags, kept"] += not tags
            if word := piece[tags.end() if tags else 0 :]:
                yield word, field
            else:
                repairs["empty tokens, left out"] += 1
    repairs["doubled fields, joined"] += len(opened) - len(set(opened))
    repairs["missing fields, read as empty"] += len(_FIELDS) - len(set(opened)) if opened else 0


def _find_definition(words: list[str], fields: list[Optional[str]]) -> Optional[TokenSpan]:
    inside = [index for index, field in enumerate(fields) if field in ("GENUS", "REST")]
    while inside and words[inside[-1]] in (".", "!", "?", ",", ";", ":"):
        inside.pop()
    return TokenSpan(DEFINITION, inside[0], inside[-1] + 1) if inside else None
