"""
Compare the parts and settings of the transformer model, on MiniLM.

DEFT's dev set is too small to tell most of them apart. So each variant trains on four fifths of
train's windows, and is scored on the other fifth together with dev. Finished variants are skipped.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from defext_allennlp.core.records import to_record
from defext_allennlp.corpora.splits import read_documents

CONFIGS = Path(__file__).resolve().parents[2] / "training_config"
FIGURES = ("span_f1", "token_f1", "_token_all_f1", "sentence_f1")

BASE = """{
  epochs: 2, learning_rate: 2e-4, layer_decay: 1, frozen_layers: 0, lone_sentence_rate: 0.25,
  threshold: 0.5, label_bonus: {}, scored_labels: null, seed: 13,
  encoder: null, gcn: null, pos_dim: null, dependency_dim: null, dependency_path: null,
  direct_consistency: null, indirect_consistency: null, global_consistency: null,
  validation_data_path: null, trainer+: { moving_average: null },
}"""
VARIANTS = {
    "base": "{}",
    "another_seed": "{ seed: 14 }",
    "no_context": "{ window_size: 1 }",
    "no_classifier": "{ sentence_classifier: null }",
    "bilstm": "{ encoder: { type: 'padded_bilstm', hidden_size: 200 } }",
    "syntax": """{
      pos_dim: 50, dependency_dim: 30,
      gcn: { type: 'gcn' }, dependency_path: { type: 'dependency_path' },
    }""",
    "consistency": """{
      direct_consistency: { type: 'direct_consistency' },
      indirect_consistency: { type: 'indirect_consistency' },
      global_consistency: { type: 'global_consistency', centred: false },
    }""",
    "frozen_half": "{ frozen_layers: 3 }",
    "layer_decay": "{ learning_rate: 3e-4, layer_decay: 0.8 }",
    "averaging": "{ trainer+: { moving_average: { type: 'exponential', decay: 0.995 } } }",
}


def write_split(train: Path, held_out: Path) -> None:
    windows = read_documents("deft:train", "deft")
    parts = {
        train: [window for index, window in enumerate(windows) if index % 5],
        held_out: windows[::5] + read_documents("deft:dev", "deft"),
    }
    for path, documents in parts.items():
        path.write_text("".join(json.dumps(to_record(d)) + "\n" for d in documents))


def allennlp(*arguments: object) -> None:
    command = [sys.executable, "-m", "allennlp", *map(str, arguments), "--file-friendly-logging"]
    subprocess.run([*command, "--include-package", "defext_allennlp"], check=True)


def run_variant(name: str, folder: Path, train: Path, held_out: Path) -> dict[str, float]:
    run, config, figures = folder / name, folder / f"{name}.jsonnet", folder / f"{name}.json"
    config.write_text(
        f"(import '{CONFIGS}/defteval_small.jsonnet') {BASE} {VARIANTS[name]}"
        f"{{ train_data_path: '{train}' }}"
    )
    if not (run / "model.tar.gz").exists():
        allennlp("train", config, "-s", run, *(["--recover"] if run.exists() else []))
    allennlp("evaluate", run / "model.tar.gz", held_out, "--output-file", figures)
    scores = json.loads(figures.read_text())
    return {figure: round(scores[figure], 4) for figure in FIGURES}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=list(VARIANTS), help=", ".join(VARIANTS))
    parser.add_argument("--runs", type=Path, default="runs/parts")
    parser.add_argument("--results", type=Path, default="results/parts")
    options = parser.parse_args()
    for folder in (options.runs, options.results):
        folder.mkdir(parents=True, exist_ok=True)

    train, held_out = options.runs / "train.jsonl", options.runs / "held_out.jsonl"
    with FileLock(options.runs / "split.lock"):
        if not held_out.exists():
            write_split(train, held_out)
    for name in options.variants:
        if not (result := options.results / f"{name}.json").exists():
            figures = run_variant(name, options.runs, train, held_out)
            result.write_text(json.dumps(figures, indent=2) + "\n")


if __name__ == "__main__":
    main()
