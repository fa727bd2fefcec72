"""The BiLSTM model against allennlp-models' `crf_tagger`: one epoch of each, then prediction."""

import json
from pathlib import Path

from defext_allennlp.core.bio import spans_to_tags
from defext_allennlp.core.labels import DEFTEVAL_LABELS
from defext_allennlp.corpora.splits import read_documents
from tools.benchmarks.measuring import ALLENNLP, Figures, run_case, run_command, words_per_second

_BATCH_SIZE = 64


def _write_tagged(split: str, path: Path) -> str:
    with path.open("w", encoding="utf-8") as file:
        for document in read_documents(f"deft:{split}", "deft"):
            kept = document.filter_spans(lambda span: span.label in DEFTEVAL_LABELS)
            for sentence, spans in zip(kept.sentences, kept.token_spans, strict=True):
                tagged = zip(sentence.words, spans_to_tags(spans, len(sentence.words)), strict=True)
                print(*map("###".join, tagged), file=file)
    return str(path)


def _train(config: str, folder: Path, settings: dict, figure: str) -> Figures:
    process, _ = run_command(ALLENNLP, "train", config, "-s", folder, "-o", json.dumps(settings))
    metrics = json.loads((folder / "metrics.json").read_bytes())
    hours, minutes, seconds = map(float, metrics["training_duration"].split(":"))
    return {
        "epoch_seconds": round(3600 * hours + 60 * minutes + seconds, 1),
        "dev_span_f1": round(metrics[f"validation_{figure}"], 3),
        "peak_mb": process["peak_mb"],
    }


def predict_case(archive: str, kind: str) -> Figures:
    """What `allennlp predict` does once it has started: from raw lines, or from read instances."""
    from allennlp.common.plugins import import_plugins
    from allennlp.data import Instance
    from allennlp.models import load_archive
    from allennlp.predictors import Predictor
    from more_itertools import chunked

    import_plugins()
    loaded = load_archive(archive)
    is_peer = loaded.config["model"]["type"] == "crf_tagger"
    predictor = Predictor.from_archive(
        loaded, extra_args={"language": "en_core_web_md"} if is_peer else None
    )
    texts = [d.text_of(s) for d in read_documents("deft:dev", "deft") for s in d.sentences]
    if kind == "raw":
        inputs, predict = [{"sentence": text} for text in texts], predictor.predict_batch_json
    else:
        data = str(Path(archive).parent.parent / "dev.txt") if is_peer else "deft:dev"
        inputs = list(loaded.validation_dataset_reader.read(data))

        def predict(batch: list[Instance]) -> list:
            # Fresh copies are indexed in every run. Without gold tags the peer computes no loss.
            copies = [Instance({n: f for n, f in own.items() if n != "tags"}) for own in batch]
            return predictor.predict_batch_instance(copies)

    words = sum(len(text.split()) for text in texts)
    batches = list(chunked(inputs, _BATCH_SIZE))
    return {"words_per_second": words_per_second(lambda: list(map(predict, batches)), words)}


def tagging(folder: Path) -> dict:
    data = {
        "train_data_path": _write_tagged("train", folder / "train.txt"),
        "validation_data_path": _write_tagged("dev", folder / "dev.txt"),
    }
    joint, peer = folder / "joint", folder / "crf_tagger"
    ours = _train("training_config/joint.jsonnet", joint, {"trainer.num_epochs": 1}, "span_f1")
    theirs = _train("tools/benchmarks/crf_tagger.jsonnet", peer, data, "f1-measure-overall")
    ratio = round(theirs["epoch_seconds"] / ours["epoch_seconds"], 2)
    figures = {"an epoch": {"joint": ours, "crf_tagger": theirs, "speed_ratio": ratio}}
    for kind in ("raw", "read"):
        ours, theirs = (run_case(predict_case, run / "model.tar.gz", kind) for run in (joint, peer))
        ratio = round(ours["words_per_second"] / theirs["words_per_second"], 2)
        figures[f"{kind} input"] = {"joint": ours, "crf_tagger": theirs, "speed_ratio": ratio}
    return figures
