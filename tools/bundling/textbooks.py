"""The OpenStax textbooks, in chapters, each of which serves one purpose only."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from defext_allennlp.core.folders import corpora_folder
from defext_allennlp.corpora.files import find_files, read_lines

# The ranker must learn on text that the tagger has not, or it would trust the tagger too much.
TAGGER, RANKER, DEV = "tagger", "ranker", "dev"
_TURNS = (TAGGER, RANKER, TAGGER, DEV)
_FIRST_SECTIONS = ("Introduction", "Thinking Ahead")

Section = dict[str, Any]


@dataclass
class Chapter:
    book: str
    purpose: str
    sections: list[Section]

    @property
    def text(self) -> str:
        return "\n\n".join(section["text"] for section in self.sections)

    @property
    def glossary(self) -> list[dict[str, str]]:
        return [entry for section in self.sections for entry in section["glossary"]]


def read_chapters(*purposes: str) -> list[Chapter]:
    chapters = []
    for file in find_files(corpora_folder() / "textbooks", "*.jsonl"):
        own: list[Chapter] = []
        for section in map(json.loads, filter(None, read_lines(file))):
            if not own or section["text"].partition("\n")[0].strip() in _FIRST_SECTIONS:
                own.append(Chapter(file.stem, _TURNS[len(own) % len(_TURNS)], []))
            own[-1].sections.append(section)
        chapters += own
    return [chapter for chapter in chapters if chapter.purpose in purposes]


def paragraphs(section: Section) -> Iterator[re.Match[str]]:
    return re.finditer(r"\S(?:.*\S)?", section["text"])
