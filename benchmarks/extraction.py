"""The bundled model: against the usual pipeline, from a cold start, and on very long texts."""

from itertools import cycle
from pathlib import Path
from statistics import median

from benchmarks.measuring import ALLENNLP, DEFEXT, Figures, run_case, run_command, words_per_second
from bundling.scoring import count
from bundling.textbooks import DEV, Chapter, read_chapters


def _chapter() -> Chapter:
    """The development chapter of median length."""
    chapters = sorted(read_chapters(DEV), key=lambda chapter: len(chapter.text))
    return chapters[len(chapters) // 2]


def extractor_case(skim: str) -> Figures:
    from defext_allennlp import Extractor

    chapter, extractor = _chapter(), Extractor.load(skim=skim == "skim")
    text = chapter.text
    return {
        "words_per_second": words_per_second(lambda: extractor.extract(text), len(text.split())),
        "glossary_f1": count(extractor.extract(text), chapter.glossary).figures()["f1"],
    }


def pipeline_case() -> Figures:
    """Its head is untrained, so it has no accuracy. Nothing is aggregated or linked."""
    from transformers import pipeline

    from defext_allennlp.preprocessing.segmentation import segment

    document = segment(_chapter().text)
    sentences = list(map(document.text_of, document.sentences))
    tag = pipeline("token-classification", "sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    words = len(document.text.split())
    return {"words_per_second": words_per_second(lambda: tag(sentences, batch_size=32), words)}


def throughput(folder: Path) -> dict:
    ours, whole = run_case(extractor_case, "skim"), run_case(extractor_case, "no-skim")
    peer = run_case(pipeline_case)
    ratio = ours["words_per_second"] / peer["words_per_second"]
    return {
        "extractor": ours,
        "without skimming": whole,
        "pipeline": peer,
        "speed_ratio": round(ratio, 2),
    }


def cold_start(folder: Path) -> dict:
    def timed(*command: object) -> Figures:
        runs = [run_command(*command)[0] for _ in range(5)]
        return {name: median(run[name] for run in runs) for name in runs[0]}

    ours, peer = timed(DEFEXT, "extract", "examples/pottery.md"), timed(ALLENNLP, "--version")
    ratio = ours["seconds"] / peer["seconds"]
    return {"defext extract": ours, "allennlp": peer, "time_ratio": round(ratio, 2)}


def scale(folder: Path) -> dict:
    """The textbooks, over and over. So the glossary stops growing, and memory should too."""

    def extract(words: int, *, workers: int = 2, is_one_paragraph: bool = False) -> Figures:
        with (folder / "long.txt").open("w", encoding="utf-8") as file:
            for chapter in cycle(read_chapters(DEV)):
                own = chapter.text.split()
                file.write(" ".join(own) + " " if is_one_paragraph else chapter.text + "\n\n")
                if (words := words - len(own)) <= 0:
                    break
        options = ["--workers", workers, "-o", folder / "long.jsonl"]
        return run_command(DEFEXT, "extract", folder / "long.txt", *options)[0]

    return {
        "1 million words, 1 worker": extract(10**6, workers=1),
        "1 million words, 2 workers": extract(10**6),
        "1 million words in one paragraph, 2 workers": extract(10**6, is_one_paragraph=True),
        "10 million words, 2 workers": extract(10**7),
    }
