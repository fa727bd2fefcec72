"""`nlp.add_pipe("definition_extractor")`. spaCy finds it through the package's entry point."""

import shutil
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Optional

from spacy.language import Language
from spacy.tokens import Doc, Span

from defext_allennlp.core.labels import DEFINITION, TERM
from defext_allennlp.core.output import staged
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.entry import DEFAULT_THRESHOLD, Entry

if TYPE_CHECKING:
    from defext_allennlp.glossary.extractor import Extractor

# spaCy moves the values of span and token extensions when it cuts or joins Docs, and no other user
# data. So each definition is kept as one of those, with offsets that count from its term.
_SENSES = "._.", "definition_senses"
# Where the first release kept a Doc's entries.
_STORED_GLOSSARY = "._.", "glossary", None, None
_MODEL = "model"


class DefinitionExtractor:
    """
    Fills `doc.spans[spans_key]` with Term and Definition spans, `doc._.glossary` with the entries
    as dictionaries, and `doc._.definitions` with (term, definition) pairs of spans.
    """

    def __init__(self, model: Optional[str], spans_key: str, **options: Any) -> None:
        """`options` are those of `Extractor.load`."""
        self._model = Path(model).expanduser() if model else None
        self._options = options
        self._spans_key = spans_key
        # Loaded at first use, since `from_disk` may yet say where the model is.
        self._extractor: Optional[Extractor] = None
        _add_extensions()

    def __call__(self, doc: Doc) -> Doc:
        from defext_allennlp.glossary.extractor import Extractor

        self._extractor = self._extractor or Extractor.load(self._model, **self._options)
        _store(doc, self._extractor.extract(doc.text))
        scores: dict[Span, float] = {}
        for sense in _senses(doc):
            scores |= {span: max(sense.score, scores.get(span, 0)) for span in _pair(doc, sense)}
        spans = sorted(scores, key=lambda span: span.start)
        doc.spans[self._spans_key] = spans
        doc.spans[self._spans_key].attrs["scores"] = [scores[span] for span in spans]
        return doc

    def __getstate__(self) -> dict[str, Any]:
        """ONNX Runtime's sessions cannot be pickled."""
        return vars(self) | {"_extractor": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        _add_extensions()

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """A model other than the bundled one is saved with the pipeline."""
        target = Path(path) / _MODEL
        target.parent.mkdir(parents=True, exist_ok=True)
        if self._model and self._model.resolve() == target.resolve():
            return
        if not self._model:
            _remove(target)
            return
        with staged(target) as draft:
            (shutil.copytree if self._model.is_dir() else shutil.copyfile)(self._model, draft)
            _remove(target)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "DefinitionExtractor":
        if (saved := Path(path) / _MODEL).exists():
            self._model, self._extractor = saved.resolve(), None
        return self


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


def _store(doc: Doc, entries: Iterable[Entry]) -> None:
    for key in [*_keys(doc), _STORED_GLOSSARY]:
        doc.user_data.pop(key, None)
    for sense in (sense for entry in entries for sense in entry.senses):
        start = sense.term_span[0]
        stored = doc.user_data.setdefault((*_SENSES, start, None), [])
        stored.append(_moved(sense, -start).to_json())


def _keys(doc: Doc) -> list[tuple[Any, ...]]:
    return [key for key in doc.user_data if isinstance(key, tuple) and key[:2] == _SENSES]


def _senses(doc: Doc) -> list[Entry]:
    """Those that lie wholly within the Doc, in the order of its text."""
    senses = [
        _moved(Entry.from_json(stored), key[2])
        for key in _keys(doc)
        for stored in doc.user_data[key]
    ]
    for stored in doc.user_data.get(_STORED_GLOSSARY) or ():
        senses += Entry.from_json(stored).senses
    length = len(doc.text)
    inside = (s for s in senses if all(0 <= n <= length for n in s.term_span + s.definition_span))
    return sorted(inside, key=lambda sense: sense.term_span)


def _moved(sense: Entry, by: int) -> Entry:
    term, definition = ((a + by, b + by) for a, b in (sense.term_span, sense.definition_span))
    return replace(sense, term_span=term, definition_span=definition)


def _pair(doc: Doc, sense: Entry) -> tuple[Span, Span]:
    return (
        doc.char_span(*sense.term_span, TERM, alignment_mode="expand"),
        doc.char_span(*sense.definition_span, DEFINITION, alignment_mode="expand"),
    )


def _pairs(doc: Doc) -> list[tuple[Span, Span]]:
    return [_pair(doc, sense) for sense in _senses(doc)]


def _glossary(doc: Doc) -> list[dict[str, Any]]:
    from defext_allennlp.glossary.merging import merge_entries
    from defext_allennlp.glossary.uses import with_uses

    entries = with_uses(merge_entries(_senses(doc)), [Source(None, doc.text)])
    return [entry.to_json() for entry in entries]


def _add_extensions() -> None:
    Doc.set_extension("definitions", getter=_pairs, force=True)
    Doc.set_extension("glossary", getter=_glossary, force=True)


@Language.factory(
    "definition_extractor",
    default_config={
        "model": None,
        "threshold": DEFAULT_THRESHOLD,
        "key_terms": False,
        "skim": True,
        "spans_key": "definitions",
    },
    assigns=["doc.spans", "doc._.definitions", "doc._.glossary"],
)
def make_component(
    nlp: Language,
    name: str,
    model: Optional[str],
    threshold: float,
    key_terms: bool,
    skim: bool,
    spans_key: str,
) -> DefinitionExtractor:
    return DefinitionExtractor(
        model, spans_key, threshold=threshold, key_terms=key_terms, skim=skim
    )
