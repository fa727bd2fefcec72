import argparse
import json
import logging
from pathlib import Path

from defext_allennlp.core.errors import InputError

logger = logging.getLogger(__name__)


def add_to(commands: argparse._SubParsersAction) -> None:
    summary = "predict and score the subtasks of DeftEval, in its official file formats"
    actions = commands.add_parser("defteval", help=summary, description=summary).add_subparsers(
        required=True, metavar="ACTION"
    )
    subtask = argparse.ArgumentParser(add_help=False)
    subtask.add_argument(
        "--subtask", type=int, choices=(1, 2, 3), required=True, help="sentences, tags or relations"
    )

    parser = actions.add_parser("predict", parents=[subtask], help="write a submission")
    parser.add_argument(
        "--model", type=Path, help="a model.tar.gz or an exported model (default: the bundled one)"
    )
    parser.add_argument("--input", type=Path, required=True, help="a folder of .deft files")
    parser.add_argument("--output", type=Path, required=True, help="the folder to write")
    parser.add_argument("--no-context", action="store_true", help="read each sentence alone")
    parser.set_defaults(run=predict)

    parser = actions.add_parser("score", parents=[subtask], help="score a submission")
    parser.add_argument("--gold", type=Path, required=True, help="a folder of labelled files")
    parser.add_argument("--predicted", type=Path, required=True, help="the submission's folder")
    parser.add_argument(
        "--train", help="the data whose sentences count as seen (default: deft:train, if on disk)"
    )
    parser.set_defaults(run=score)


def predict(options: argparse.Namespace) -> None:
    from defext_allennlp.evaluation.defteval_prediction import write_submission
    from defext_allennlp.glossary.models import load_model

    if not options.input.exists():
        raise InputError(f"There is no file or folder {options.input}.")
    predictor = load_model(
        options.model, context=not options.no_context, needs_spans=options.subtask > 1
    )
    write_submission(predictor, options.subtask, options.input, options.output)


def score(options: argparse.Namespace) -> None:
    from defext_allennlp.corpora.downloads import is_present
    from defext_allennlp.corpora.sources import DEFT
    from defext_allennlp.corpora.splits import read_documents
    from defext_allennlp.evaluation.defteval_scoring import score_submission

    seen = None
    if options.train or is_present(DEFT):
        train = read_documents(options.train or "deft:train", "deft")
        seen = {sentence.words for document in train for sentence in document.sentences}
    else:
        logger.warning("For scores on unseen sentences, give --train or run: defext download deft")
    report = score_submission(options.subtask, options.gold, options.predicted, seen)
    print(json.dumps(report, indent=2))
