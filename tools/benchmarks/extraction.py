"""The bundled model: against the usual pipeline, from a cold start, and on very long texts."""

from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from statistics import median

from tools.benchmarks.measuring import (
    ALLENNLP,
    DEFEXT,
    Figures,
    run_case,
    run_command,
    words_per_second,
)
from tools.bundling.corpus import marked

# A shared machine's speed drifts, so the product and its peer take turns.
ROUNDS = 3


def _chapters() -> list[str]:
    return [record["text"] for record in marked("dev/textbooks/*")]


def _chapter() -> str:
    """The development chapter of median length."""
    chapters = sorted(_chapters(), key=len)
    return chapters[len(chapters) // 2]


def extractor_case(skim: str) -> Figures:
    from defext_allennlp import Extractor

    text, extractor = _chapter(), Extractor.load(skim=skim == "skim")
    words = len(text.split())
    return {"words_per_second": words_per_second(lambda: extractor.extract(text), words)}


def pipeline_case() -> Figures:
    """Its head is untrained, so it has no accuracy. Nothing is aggregated or linked."""
    from transformers import pipeline

    from defext_allennlp.documents.segmentation import segment

    document = segment(_chapter())
    sentences = list(map(document.text_of, document.sentences))
    tag = pipeline("token-classification", "sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    words = len(document.text.split())
    return {"words_per_second": words_per_second(lambda: tag(sentences, batch_size=32), words)}


def throughput(folder: Path) -> dict:
    rounds = [
        (
            run_case(extractor_case, "skim"),
            run_case(pipeline_case),
            run_case(extractor_case, "no-skim"),
        )
        for _ in range(ROUNDS)
    ]
    ours, peer, whole = map(_medians, zip(*rounds, strict=True))
    ratios = [round(a["words_per_second"] / b["words_per_second"], 2) for a, b, _ in rounds]
    return {
        "extractor": ours,
        "without skimming": whole,
        "pipeline": peer,
        "speed_ratio": median(ratios),
        "speed_ratio_range": [min(ratios), max(ratios)],
    }


def cold_start(folder: Path) -> dict:
    commands = (DEFEXT, "extract", "examples/pottery.md"), (ALLENNLP, "--version")
    rounds = [[run_command(*command)[0] for command in commands] for _ in range(ROUNDS)]
    ours, peer = map(_medians, zip(*rounds, strict=True))
    ratio = ours["seconds"] / peer["seconds"]
    return {"defext extract": ours, "allennlp": peer, "time_ratio": round(ratio, 2)}


def _medians(runs: Sequence[Figures]) -> Figures:
    return {name: median(run[name] for run in runs) for name in runs[0]}


def scale(folder: Path) -> dict:
    """The textbooks, over and over. So the glossary stops growing, and memory should too."""

    def extract(words: int, *, workers: int = 2, is_one_paragraph: bool = False) -> Figures:
        with (folder / "long.txt").open("w", encoding="utf-8") as file:
            for chapter in cycle(_chapters()):
                own = chapter.split()
                file.write(" ".join(own) + " " if is_one_paragraph else chapter + "\n\n")
                if (words := words - len(own)) <= 0:
                    break
        options = ["--workers", workers, "-o", folder / "long.jsonl"]
        return run_command(DEFEXT, "extract", folder / "long.txt", *options)[0]

    return {
        "100,000 words, 1 worker": extract(10**5, workers=1),
        "100,000 words, 2 workers": extract(10**5),
        "100,000 words in one paragraph, 2 workers": extract(10**5, is_one_paragraph=True),
        "1 million words, 2 workers": extract(10**6),
    }
