"""`nlp.add_pipe("definition_extractor")`. spaCy finds it through the package's entry point."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Optional

from spacy.language import Language
from spacy.tokens import Doc, Span

from defext_allennlp.core.labels import DEFINITION, TERM
from defext_allennlp.glossary.entry import DEFAULT_THRESHOLD

if TYPE_CHECKING:
    from defext_allennlp.glossary.extractor import Extractor

_PAIRS = "definition_extractor.pairs"
_MODEL = "model"


class DefinitionExtractor:
    """
    Fills `doc.spans[spans_key]` with Term and Definition spans, `doc._.glossary` with the entries
    as dictionaries, and `doc._.definitions` with (term, definition) pairs of spans.
    """

    def __init__(self, model: Optional[str], threshold: float, skim: bool, spans_key: str) -> None:
        self._model = Path(model).expanduser() if model else None
        self._threshold = threshold
        self._skim = skim
        self._spans_key = spans_key
        # Loaded at first use, since `from_disk` may yet say where the model is.
        self._extractor: Optional[Extractor] = None
        _add_extensions()

    def __call__(self, doc: Doc) -> Doc:
        from defext_allennlp.glossary.extractor import Extractor

        self._extractor = self._extractor or Extractor.load(
            self._model, threshold=self._threshold, skim=self._skim
        )
        entries = self._extractor.extract(doc.text)
        senses = [sense for entry in entries for sense in (entry, *entry.others)]
        senses.sort(key=lambda sense: sense.term_span)
        # Plain values, so that the Doc can be serialised.
        doc.user_data[_PAIRS] = [[*sense.term_span, *sense.definition_span] for sense in senses]
        doc._.glossary = [entry.to_json() for entry in entries]
        scores: dict[Span, float] = {}
        for sense, pair in zip(senses, _pairs(doc), strict=True):
            scores |= {span: max(sense.score, scores.get(span, 0)) for span in pair}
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
        if target.is_dir():
            shutil.rmtree(target)
        target.unlink(missing_ok=True)
        if self._model:
            (shutil.copytree if self._model.is_dir() else shutil.copyfile)(self._model, target)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "DefinitionExtractor":
        if (saved := Path(path) / _MODEL).exists():
            self._model, self._extractor = saved.resolve(), None
        return self


def _pairs(doc: Doc) -> list[tuple[Span, Span]]:
    def span(label: str, start: int, end: int) -> Span:
        return doc.char_span(start, end, label, alignment_mode="expand")

    return [(span(TERM, *p[:2]), span(DEFINITION, *p[2:])) for p in doc.user_data.get(_PAIRS, ())]


def _add_extensions() -> None:
    Doc.set_extension("definitions", getter=_pairs, force=True)
    Doc.set_extension("glossary", default=None, force=True)


@Language.factory(
    "definition_extractor",
    default_config={
        "model": None,
        "threshold": DEFAULT_THRESHOLD,
        "skim": True,
        "spans_key": "definitions",
    },
    assigns=["doc.spans", "doc._.definitions", "doc._.glossary"],
)
def make_component(
    nlp: Language, name: str, model: Optional[str], threshold: float, skim: bool, spans_key: str
) -> DefinitionExtractor:
    return DefinitionExtractor(model, threshold, skim, spans_key)
