"""Train on the bundled sample, evaluate, and predict, with the stock `allennlp` command."""

import json
import subprocess
import sys
from pathlib import Path

SENTENCES = "defext_allennlp/corpora/sample/sentences.txt"


def allennlp(*arguments: object) -> None:
    words = ["allennlp", *map(str, arguments)]
    print("$", *words, flush=True)
    command = [sys.executable, "-m", *words]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode:
        sys.exit(result.stdout)


def main(run: Path) -> None:
    model, metrics, predictions = run / "model.tar.gz", run / "test.json", run / "predictions.jsonl"
    allennlp("train", "training_config/demo.jsonnet", "-s", run, "--force")
    allennlp("evaluate", model, "sample:test", "--output-file", metrics)
    allennlp("predict", model, SENTENCES, "--output-file", predictions, "--silent")

    figures = json.loads(metrics.read_text())
    print("\nOn held-out sample sentences:", end=" ")
    print("span F1 {span_f1:.2f}, sentence F1 {sentence_f1:.2f}".format(**figures))
    for record in map(json.loads, predictions.read_text().splitlines()):
        print(f"\n{record['text']}")
        for span in record["spans"]:
            print(f"  {span['label']:<12}{span['text']}")
        if not record["spans"]:
            print("  (no definition)")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
