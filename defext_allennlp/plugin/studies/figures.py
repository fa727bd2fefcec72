"""The figures that a study reports. docs/studies.md defines them."""

from collections.abc import Sequence

from defext_allennlp.core.bio import OUTSIDE
from defext_allennlp.core.document import Document
from defext_allennlp.evaluation.bootstrap import f1_counts
from defext_allennlp.evaluation.scoring import (
    POSITIVE,
    Tally,
    tally_sentences,
    tally_spans,
    tally_tags,
)

TITLES = {
    "tagging": "Tagging",
    "tagging_without_O": "Tagging without O",
    "tagging_micro": "Tagging, micro",
    "span": "Exact spans",
    "sentence": "Sentences",
}


def score_documents(
    gold: Sequence[Document], predicted: Sequence[Document]
) -> tuple[dict[str, float], dict[str, list]]:
    """Precision, recall and F1 for each of `TITLES` that applies, and `f1_counts` for the main."""
    pairs = list(zip(gold, predicted, strict=True))
    sentences = [tally_sentences(*pair) for pair in pairs]
    scores, counts = {}, {}
    if any(truth.spans and guess.spans is not None for truth, guess in pairs):
        tags = [tally_tags(*pair) for pair in pairs]
        spans = [tally_spans(*pair) for pair in pairs]
        all_tags, all_spans = sum(tags, Tally()), sum(spans, Tally())
        seen, labels = sorted(all_tags.gold), sorted(all_spans.gold | all_spans.predicted)
        scores = {
            "tagging": all_tags.macro(seen),
            "tagging_without_O": all_tags.macro([tag for tag in seen if tag != OUTSIDE]),
            "tagging_micro": all_tags.micro(all_tags.gold | all_tags.predicted),
            "span": all_spans.micro(labels),
        }
        counts = {
            "tagging": f1_counts(tags, seen, macro=True),
            "span": f1_counts(spans, labels, macro=False),
        }
    scores["sentence"] = sum(sentences, Tally()).micro([POSITIVE])
    counts["sentence"] = f1_counts(sentences, [POSITIVE], macro=False)
    figures = {
        f"{name}_{part}": round(value, 6)
        for name, own in scores.items()
        for part, value in own._asdict().items()
    }
    return figures, {name: array.tolist() for name, array in counts.items()}
