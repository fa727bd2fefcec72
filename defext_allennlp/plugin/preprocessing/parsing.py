import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from defext_allennlp.core.document import Document, Parse
from defext_allennlp.core.folders import cache_folder
from defext_allennlp.plugin.preprocessing.parse_cache import ParseCache, Words
from defext_allennlp.plugin.preprocessing.pipelines import load_pipeline, pipeline_version

logger = logging.getLogger(__name__)


class Parser:
    """Parts of speech and one dependency tree per sentence, over the tokens as they are."""

    def __init__(self, pipeline: str) -> None:
        self._pipeline = pipeline

    def parse(self, documents: Sequence[Document], *, cached: bool) -> list[Document]:
        sentences = list(dict.fromkeys(s.words for d in documents for s in d.sentences))
        parses = self._parse_with_cache(sentences) if cached else self._parse(sentences)
        return [
            replace(
                document,
                sentences=tuple(replace(s, parse=parses[s.words]) for s in document.sentences),
            )
            for document in documents
        ]

    def _parse_with_cache(self, sentences: list[Words]) -> dict[Words, Parse]:
        cache = ParseCache(cache_folder() / "parses.sqlite", pipeline_version(self._pipeline))
        known = cache.load(sentences)
        missing = [words for words in sentences if words not in known]
        logger.info("Parsing %d sentences; %d more are cached", len(missing), len(known))
        parsed = self._parse(missing)
        cache.save(parsed)
        return known | parsed

    def _parse(self, sentences: list[Words]) -> dict[Words, Parse]:
        if not sentences:
            return {}
        from spacy.tokens import Doc

        docs = (
            Doc(self._nlp.vocab, list(words), sent_starts=[True] + [False] * (len(words) - 1))
            for words in sentences
        )
        return {
            words: Parse(
                parts_of_speech=tuple(token.tag_ for token in doc),
                dependencies=tuple(token.dep_ for token in doc),
                heads=_single_tree([token.head.i for token in doc]),
            )
            for words, doc in zip(sentences, self._nlp.pipe(docs, batch_size=128), strict=True)
        }

    @cached_property
    def _nlp(self) -> Any:
        return load_pipeline(self._pipeline, exclude=["ner", "lemmatizer", "attribute_ruler"])

    def __getstate__(self) -> dict[str, str]:
        # Loader workers get a copy of the reader, and load their own pipeline if they need it.
        return {"_pipeline": self._pipeline}


def _single_tree(heads: list[int]) -> tuple[int, ...]:
    """spaCy may leave several roots even in one sentence: hang the others on the first."""
    root = next(token for token, head in enumerate(heads) if token == head)
    return tuple(root if token == head else head for token, head in enumerate(heads))
