import re
from pathlib import Path

from defext_allennlp import Entry
from defext_allennlp.core.document import Relation
from defext_allennlp.corpora.files import Repairs
from defext_allennlp.corpora.jsonl import from_record

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
# The tiny models know this passage by heart.
RIVERS = "12 . Rivers shape the land . A meander is a wide bend in a river ."
CORPUS_FIXTURES = [
    ("deft", "deft"),
    ("deft", "defteval_sentences"),
    ("wcl", "wcl"),
    ("w00", "w00"),
    ("jsonl", "records.jsonl"),
    ("conll", "annotated/columns.conll"),
    ("doccano", "annotated/doccano.jsonl"),
    ("label_studio", "annotated/label_studio.json"),
    ("label_studio", "annotated/label_studio_min.json"),
    ("csv", "annotated/sentences.csv"),
]


def marked(text, relations=None):
    """A document from text such as "A [Term|kiln] is [Definition|an oven]."."""
    plain, spans = "", []
    for label, inside, outside in re.findall(r"\[([\w-]+)\|(.*?)\]|([^\[]+)", text):
        if label:
            spans.append({"label": label, "start": len(plain), "end": len(plain) + len(inside)})
        plain += inside or outside
    links = relations and [vars(Relation(*link)) for link in relations]
    return from_record({"text": plain, "spans": spans, "relations": links}, Repairs())


def spans_of(document):
    return [(span.label, document.text_of(span)) for span in document.spans]


def links_of(document):
    texts = [document.text_of(span) for span in document.spans]
    return {(texts[link.source], link.label, texts[link.target]) for link in document.relations}


def assert_same_records(first, second):
    """Equal, but for the last digit of a rounded score."""
    if isinstance(first, dict):
        assert first.keys() == second.keys()
        first, second = list(first.values()), [second[key] for key in first]
    if isinstance(first, list):
        for pair in zip(first, second, strict=True):
            assert_same_records(*pair)
    elif isinstance(first, float):
        assert abs(first - second) < 0.0011
    else:
        assert first == second


def entry(term, definition="a thing", **fields):
    defaults = {"term_span": (0, 1), "definition_span": (1, 2), "context": "", "found_by": "model"}
    return Entry(term=term, definition=definition, **{"score": 0.9} | defaults | fields)
