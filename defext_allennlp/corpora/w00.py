"""W00 (Jin et al. 2013): three parallel files, a sentence a line."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from defext_allennlp.core.bio import OUTSIDE, tags_to_spans
from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.labels import DEFINITION, TERM
from defext_allennlp.corpora.files import Repairs, at_line, find_files, log_repairs, read_lines

# W00 marks no beginnings, so a run of one tag is one span.
_TAGS = {"TERM": f"I-{TERM}", "DEF": f"I-{DEFINITION}", "O": OUTSIDE}


def read_w00(path: Path) -> list[Document]:
    """One document for each sentence. `path` is a folder, or any one of the three files."""
    repairs = Repairs()
    documents = [d for file in find_files(path, "*.word") for d in _read_files(file, repairs)]
    log_repairs(path, repairs)
    return documents


def _read_files(path: Path, repairs: Repairs) -> Iterator[Document]:
    word_file, tag_file, meta_file = map(path.with_suffix, (".word", ".tag", ".meta"))
    word_lines, tag_lines, meta_lines = map(read_lines, (word_file, tag_file, meta_file))
    for file, lines in ((tag_file, tag_lines), (meta_file, meta_lines)):
        if len(lines) != len(word_lines):
            raise InputError(
                f"{file} has {len(lines)} lines, but {word_file.name} has {len(word_lines)}."
            )

    for number, (words, tags, meta) in enumerate(
        zip(word_lines, tag_lines, meta_lines, strict=True), 1
    ):
        if not (words or tags or meta):
            continue
        with at_line(meta_file, number):
            is_definition = _read_label(meta)
        with at_line(tag_file, number):
            found = tags_to_spans(_read_tags(tags, len(words.split())))
        repairs["negative sentences with tags, kept as they are"] += bool(found) > is_definition
        document = Document.from_words([words.split()])
        sentence = replace(document.sentences[0], is_definition=is_definition)
        spans = tuple(map(sentence.to_characters, found))
        yield replace(document, sentences=(sentence,), spans=spans, id=f"{word_file.name}:{number}")


def _read_label(meta: str) -> bool:
    label = meta.split("$")[0].strip()
    if label not in ("0", "1"):
        raise InputError(f"the first field must be 0 or 1, not '{label}'")
    return label == "1"


def _read_tags(line: str, word_count: int) -> list[str]:
    tags = line.split()
    if not tags or len(tags) != word_count:
        raise InputError(f"{len(tags)} tags for {word_count} words")
    if unknown := [tag for tag in tags if tag not in _TAGS]:
        raise InputError(f"'{unknown[0]}' is not a tag: expected TERM, DEF or O")
    return [_TAGS[tag] for tag in tags]
