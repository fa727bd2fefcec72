"""
Model-written, model-labelled sentences in styles that the corpora lack.

A line is a passage, marked up with {{terms}}, <<aliases>> and [[definitions]]. A line that begins
with # names the style of those below it.
"""

import re
from pathlib import Path

from defext_allennlp.core.document import Document
from defext_allennlp.core.labels import ALIAS, DEFINITION, TERM
from defext_allennlp.corpora.files import Repairs, read_lines
from defext_allennlp.corpora.jsonl import from_record

_LABELS = {"{{": TERM, "<<": ALIAS, "[[": DEFINITION}
_MARKED = re.compile(r"(\{\{|<<|\[\[)(.+?)(?:\}\}|>>|\]\])")


def read_styles(split: str) -> list[Document]:
    """Each document's `group` is its style."""
    documents, style = [], None
    for line in filter(None, read_lines(Path(__file__).with_name(f"styles_{split}.txt"))):
        if line.startswith("#"):
            style = line.lstrip("# ")
            continue
        spans = []
        for count, match in enumerate(_MARKED.finditer(line)):
            start = match.start() - 4 * count
            spans.append({"label": _LABELS[match[1]], "start": start, "end": start + len(match[2])})
        record = {"text": _MARKED.sub(r"\2", line), "spans": spans, "group": style}
        documents.append(from_record(record, Repairs()))
    return documents
