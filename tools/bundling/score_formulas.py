"""Print how often each formula matches the model-labelled passages, and how often it is usable."""

from collections import Counter
from collections.abc import Iterator

from defext_allennlp.documents.passages import split_passages
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.glossary.proposers.formula_table import FORMULAS
from defext_allennlp.glossary.proposers.formulas import match_each
from tools.bundling.corpus import Record, marked
from tools.bundling.scoring import overlaps, words
from tools.bundling.training_data import own_labels


def is_usable(given: str, wanted: str) -> bool:
    """A legal definition may also go on for further sentences."""
    goes_on = " ".join(given.split()).startswith(" ".join(wanted.split()) + ". ")
    return goes_on or overlaps(given, wanted)


def judge(record: Record) -> Iterator[tuple[str, str, str, bool]]:
    """For each match: the formula's name, the term, the definition, and whether that is usable."""
    text = record["text"]
    for passage in (segment(passage.text) for passage in split_passages(text)):
        for formula, proposal in match_each(passage):
            names = [words(passage.text_of(name)) for name in (proposal.term, *proposal.aliases)]
            definition = passage.text_of(proposal.definition)
            is_right = any(
                words(text[slice(*pair["term"])]) in names
                and is_usable(definition, text[slice(*pair["definition"])])
                for pair in record["pairs"]
            )
            yield formula.name, passage.text_of(proposal.term), definition, is_right


def count(records: list[Record]) -> Counter[tuple[str, bool]]:
    return Counter((name, is_right) for record in records for name, *_, is_right in judge(record))


def main() -> None:
    train = count(marked("train/model_labelled/*") + own_labels("written_*"))
    dev = count(marked("dev/model_labelled/*"))
    print("| Formula | Example | Train | Dev | Score |\n|---|---|---|---|---|")
    for name, example, *_ in FORMULAS:
        shares = (f"{c[name, True]} of {c[name, True] + c[name, False]}" for c in (train, dev))
        # Laplace's rule, so that a row which seldom matches gets no extreme score.
        score = (train[name, True] + 1) / (train[name, True] + train[name, False] + 2)
        print("|", " | ".join([name, example, *shares, f"{score:.2f}"]), "|")


if __name__ == "__main__":
    main()
