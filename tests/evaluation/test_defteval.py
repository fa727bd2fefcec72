import json
import shutil
from types import SimpleNamespace

import pytest

from defext_allennlp.apps.commands.main import main
from defext_allennlp.corpora.deft import read_deft
from defext_allennlp.evaluation.bootstrap import f1_counts, f1_interval
from defext_allennlp.evaluation.defteval_prediction import write_submission
from defext_allennlp.evaluation.scoring import Tally
from defext_allennlp.inference.windows import predict_in_windows
from tests.helpers import FIXTURES

GEOLOGY = "t1_geology_0_0.deft"
GOLD = {1: FIXTURES / "defteval_sentences", 2: FIXTURES / "deft", 3: FIXTURES / "deft"}


@pytest.fixture
def defteval(capsys):
    def run(action, status=0, **options):
        capsys.readouterr()
        assert main(["defteval", action, *(f"--{k}={v}" for k, v in options.items())]) == status
        output = capsys.readouterr()
        return output.err if status else json.loads(output.out or "null")

    return run


def rewrite(source, target, change):
    shutil.copytree(source, target)
    for file in target.iterdir():
        file.write_text(
            "".join(f"{line and change(line)}\n" for line in file.read_text().split("\n"))
        )
    return target


UNLABEL = {
    1: lambda line: line[1:-5].replace('""', '"'),
    2: lambda line: "\t".join(line.split("\t")[:4]),
    3: lambda line: "\t".join(line.split("\t")[:6]),
}


@pytest.mark.parametrize("subtask", [1, 2, 3])
def test_a_submission_ignores_gold_labels_and_scores(defteval, archive, tmp_path, subtask):
    unlabelled = rewrite(GOLD[subtask], tmp_path / "input", UNLABEL[subtask])
    for source, name in ((unlabelled, "a"), (GOLD[subtask], "b")):
        defteval("predict", model=archive, subtask=subtask, input=source, output=tmp_path / name)
    for file in (tmp_path / "a").iterdir():
        assert file.read_bytes() == (tmp_path / "b" / file.name).read_bytes()
    report = defteval("score", subtask=subtask, gold=GOLD[subtask], predicted=tmp_path / "a")
    if subtask == 1:
        [file] = GOLD[1].iterdir()
        assert (tmp_path / "a" / file.name).read_text() == file.read_text()
    elif subtask == 2:
        assert report["labels"]["I-Definition"]["f1"] == report["labels"]["B-Alias-Term"]["f1"] == 1
    else:
        assert all(
            own["f1"] == 1 for own in report["labels"].values() if own["gold"] and own["gold"] < 2
        )
        assert report["micro"]["recall"] >= 7 / 8


def test_ids_are_pooled_over_files_officially_but_not_in_the_micro_score(defteval, tmp_path):
    scored = rewrite(GOLD[3], tmp_path / "a", lambda line: line)
    text = (scored / GEOLOGY).read_text()
    (scored / GEOLOGY).write_text(text.replace("T2\t T1\t Direct-Defines", "T2\t -1\t 0"))
    report = defteval("score", subtask=3, gold=GOLD[3], predicted=scored)
    assert report["labels"]["Direct-Defines"] == {"f1": 1, "gold": 4}
    assert report["f1"] == 0.8  # The only Supplements is on a tag that is not scored.
    assert (report["micro"]["precision"], report["micro"]["recall"]) == (1, 7 / 8)


def test_unseen_sentences_are_scored_apart(defteval, tmp_path):
    (tmp_path / "train.jsonl").write_text('{"text": "A meander is a wide bend in a river."}')
    missed = rewrite(
        GOLD[1], tmp_path / "a", lambda line: line.replace('river ."\t"1', 'river ."\t"0')
    )
    report = defteval(
        "score", subtask=1, gold=GOLD[1], predicted=missed, train=tmp_path / "train.jsonl"
    )
    assert (report["sentences"], report["recall"]) == (4, 0.5)
    assert (report["unseen"]["sentences"], report["unseen"]["recall"]) == (3, 1)


@pytest.mark.parametrize(
    "subtask, change, message",
    [
        (2, lambda line: line, "subtask 2 has no 'B-Secondary-Definition'"),
        (3, lambda line: line.replace("AKA", "fragment"), "subtask 3 has no 'fragment'"),
        (
            3,
            lambda line: line.replace("Rivers", "Lakes"),
            "line 4: found 'Lakes' where the gold has",
        ),
        (3, UNLABEL[3], "subtask 3 needs 8 columns"),
        (1, UNLABEL[1], "line 1: expected a tab and then 0 or 1"),
        (1, lambda line: "" if "slides" in line else line, "has fewer rows than"),
    ],
)
def test_a_faulty_submission_is_refused(defteval, tmp_path, subtask, change, message):
    predicted = rewrite(GOLD[subtask], tmp_path / "a", change)
    assert message in defteval("score", 1, subtask=subtask, gold=GOLD[subtask], predicted=predicted)


def test_predict_refuses_to_overwrite_its_input_or_load_half_a_model(
    defteval, joint_archive, tmp_path
):
    folder = shutil.copytree(GOLD[2], tmp_path / "input")
    options = {"subtask": 2, "input": folder, "output": folder}
    assert "would overwrite the input" in defteval("predict", 1, model=joint_archive, **options)
    (half := tmp_path / "half.tar.gz").write_bytes(joint_archive.read_bytes()[:5000])
    assert "is not a whole archive" in defteval("predict", 1, model=half, **options)


def test_the_interval_matches_the_binomial_one():
    right, wrong = Tally.of([("a", 0)], [("a", 0)]), Tally.of([("a", 0)], [("a", 1)])
    interval = f1_interval([f1_counts([right, wrong] * 200, ["a"], macro=True)])
    assert interval == pytest.approx((0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025), abs=0.005)


@pytest.mark.parametrize("subtask, official", [(1, 0.766234), (2, 0.539571), (3, 0.606967)])
def test_the_official_scores_are_reproduced(defteval, corpora, subtask, official):
    predicted = corpora.parent / f"reference/defteval/subtask_{subtask}"
    if not predicted.is_dir():
        pytest.skip("there are no reference submissions beside the corpora")
    gold = corpora / f"deft/data/test_files/labeled/subtask_{subtask}"
    report = defteval("score", subtask=subtask, gold=gold, predicted=predicted)
    assert report["f1"] == official
    assert report["f1_interval"][0] < official < report["f1_interval"][1]


def test_right_links_score_fully_where_a_repeated_sentence_nests_its_spans(defteval, tmp_path):
    words = "Looms weave weft , the crosswise thread .".split()
    copies = [
        {0: "B-Term T1 0 0", 2: "B-Term T3 0 0", 4: "B-Definition T4 T3 Direct-Defines"},
        {0: "B-Term T1 0 0", 1: "B-Definition T2 T1 Direct-Defines"},
    ]
    lines = []
    for copy in copies:
        labels = "O -1 -1 0"
        for index, word in enumerate(words):
            runs_on = "Definition" in labels and word != "."
            labels = copy.get(index, labels.replace("B-", "I-") if runs_on else "O -1 -1 0")
            lines.append("\t".join([word, "looms.txt", str(index), str(index), *labels.split()]))
        lines.append("")
    (gold := tmp_path / "looms.deft").write_text("\n".join(lines))

    def link_documents(_):
        return predict_in_windows(read_deft(gold), 6, lambda own: [w.passage for w in own])

    write_submission(SimpleNamespace(link_documents=link_documents), 3, gold, tmp_path / "out")
    report = defteval("score", subtask=3, gold=gold, predicted=tmp_path / "out")
    assert report["labels"]["Direct-Defines"] == {"f1": 1, "gold": 2}
