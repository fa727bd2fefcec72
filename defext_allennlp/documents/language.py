"""Which passages are in another language than English, the only one that the models read."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, Optional

from defext_allennlp.documents.passages import ITEM_BREAK, Passage

# Single letters and anything with digits are mostly mathematics or code.
_WORD = re.compile(r"(?<![\w\\])[^\W\d_]{2,}(?![\w(])")
_STOP = re.compile(r"[.!?;](?!\w)|[。।؟]")
# Frequent in English, and rare in its neighbours, which have "in", "is", "an", "of" and "was".
_ENGLISH = frozenset(
    "the and that which with this these from are has have its be by or not when where if it shall "
    "means called".split()
)
# English prose has about one of those in five words.
_WORDS_PER_SIGN = 25
# A text with less doubtful prose than this merely quotes, and the identifier need not be loaded.
_DOUBTFUL_SHARE = 0.2
_FEWEST_WORDS, _SAMPLE_CHARACTERS = 6, 5000
_CONFIDENCE = 0.8
# Names from science, and code, are taken for Latin or for "zxx", which is no language.
_NOT_FOREIGN = ("en", "la", "zxx")


def keep_english(passages: Sequence[Passage]) -> tuple[Sequence[Passage], Optional[str]]:
    """
    The passages to read and, if some are left out, the ISO 639 code of their language. Mathematics,
    code and lists show few English words too, so only sentences count as evidence of another.
    """
    is_english = [_shows_english(passage.text) for passage in passages]
    doubtful = (p.text for p, is_sure in zip(passages, is_english, strict=True) if not is_sure)
    prose = " ".join(_prose(item) for text in doubtful for item in text.split(ITEM_BREAK)).strip()
    if len(prose) <= _DOUBTFUL_SHARE * sum(len(passage.text) for passage in passages):
        return passages, None
    language, confidence = _identifier().classify(prose[:_SAMPLE_CHARACTERS])
    if language in _NOT_FOREIGN or confidence < _CONFIDENCE:
        return passages, None
    marked = zip(passages, is_english, strict=True)
    return [p for p, is_sure in marked if is_sure or _is_english_prose(p.text)], language


def _is_english_prose(text: str) -> bool:
    prose = _prose(text[:_SAMPLE_CHARACTERS])
    return bool(prose) and _identifier().classify(prose)[0] == "en"


def _shows_english(text: str) -> bool:
    words = _WORD.findall(text.lower())
    return _WORDS_PER_SIGN * sum(map(_ENGLISH.__contains__, words)) > len(words)


def _prose(text: str) -> str:
    """Its words, if it is made of sentences."""
    words = _WORD.findall(text)
    # Chinese and Japanese put no spaces between words.
    is_long = len(words) >= _FEWEST_WORDS or "。" in text
    is_wordy = 3 * sum(map(len, words)) > 2 * len(text)
    is_names = 4 * sum(word[0].isupper() for word in words) > 3 * len(words)
    return " ".join(words) * bool(is_long and is_wordy and not is_names and _STOP.search(text))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
