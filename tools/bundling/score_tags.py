"""Score a model's own tags on DEFT, before any glossary filter. It may be an exported one."""

import argparse
import json
from pathlib import Path

from defext_allennlp.core.labels import DEFTEVAL_LABELS
from defext_allennlp.corpora.splits import read_documents
from defext_allennlp.evaluation.scoring import POSITIVE, Tally, tally_sentences, tally_spans
from defext_allennlp.glossary.models import load_model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="such as deft:dev")
    parser.add_argument("model", nargs="?", type=Path, help="default: the bundled model")
    options = parser.parse_args()

    gold = read_documents(options.data, "deft")
    predicted = load_model(options.model).predict_documents([d.unlabelled() for d in gold])
    spans = sum(map(tally_spans, gold, predicted), Tally()).micro(DEFTEVAL_LABELS)
    sentences = sum(map(tally_sentences, gold, predicted), Tally()).micro([POSITIVE])
    print(json.dumps({"span_f1": round(spans.f1, 3), "sentence_f1": round(sentences.f1, 3)}))


if __name__ == "__main__":
    main()
