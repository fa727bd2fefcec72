"""An error analysis as one self-contained HTML page."""

from collections import Counter
from importlib.resources import files
from typing import Optional, TextIO

from jinja2 import Environment, StrictUndefined

from defext_allennlp.core.bio import spans_to_tags, tags_to_spans
from defext_allennlp.core.document import Document
from defext_allennlp.evaluation.error_analysis import KINDS, Analysis


def write_error_page(analysis: Analysis, title: str, limit: int, file: TextIO) -> None:
    source = files(__package__).joinpath("error_page.html").read_text("utf-8")
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(source)
    counts = Counter(mistake.kind for each in analysis.examples for mistake in each.mistakes)
    file.writelines(
        template.generate(
            title=title,
            analysis=analysis,
            examples=analysis.examples[:limit],
            kinds={kind: counts[kind] for kind in KINDS if counts[kind]},
            pieces=_pieces,
        )
    )


def _pieces(document: Document, index: int) -> list[tuple[str, Optional[str]]]:
    """A sentence's text in runs, each with its label. Of spans that overlap, one is shown."""
    sentence = document.sentences[index]
    tags = spans_to_tags(document.token_spans[index], len(sentence.tokens))
    pieces: list[tuple[str, Optional[str]]] = []
    done = sentence.start
    for span in map(sentence.to_characters, tags_to_spans(tags)):
        pieces += [(document.text[done : span.start], None), (document.text_of(span), span.label)]
        done = span.end
    return [*pieces, (document.text[done : sentence.end], None)]
