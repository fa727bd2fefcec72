"""Submissions for DeftEval's three subtasks, in the official formats."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Optional

from tqdm import tqdm

from defext_allennlp.core.bio import spans_to_tags, tags_to_spans
from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.labels import DEFTEVAL_LABELS, DEFTEVAL_RELATIONS
from defext_allennlp.corpora import deft
from defext_allennlp.corpora.deft_sentences import (
    format_sentence_rows,
    read_sentence_windows,
    sentences_to_document,
)
from defext_allennlp.corpora.files import Repairs, find_files
from defext_allennlp.inference.predictor import DocumentPredictor


def write_submission(
    predictor: DocumentPredictor, subtask: int, source: Path, target: Path
) -> None:
    """One file in `target` for each in `source`. Labels that the subtask asks for are not read."""
    files = find_files(source, "*.deft")
    if len({file.name for file in files}) < len(files):
        raise InputError(f"{source} holds files of the same name. Give one subtask's folder.")
    if any((target / file.name).resolve() == file.resolve() for file in files):
        raise InputError(
            f"The output would overwrite the input in {target}. Choose another folder."
        )
    answer = {1: _classify, 2: _tag, 3: _link}[subtask]
    texts = {file.name: answer(predictor, file) for file in tqdm(files, unit="file", disable=None)}
    try:
        target.mkdir(parents=True, exist_ok=True)
        for name, text in texts.items():
            (target / name).write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise InputError(f"Cannot write to {target}: {error.strerror}") from None


def _classify(predictor: DocumentPredictor, file: Path) -> str:
    windows = [[row._replace(label=None) for row in rows] for rows in read_sentence_windows(file)]
    answers = []
    # The name gives the subject, to a classifier that reads it.
    documents = [replace(sentences_to_document(rows), id=file.name) for rows in windows]
    predictions = predictor.predict_documents(documents)
    for rows, predicted in zip(windows, predictions, strict=True):
        labels = (sentence.is_definition for sentence in predicted.sentences)
        for row in rows:
            *_, label = (next(labels) for _ in row.sentences)
            answers.append(row._replace(label=label))
    return format_sentence_rows(answers)


def _tag(predictor: DocumentPredictor, file: Path) -> str:
    windows = deft.read_windows(file)
    documents = [Document.from_words([row.token for row in rows] for rows in w) for w in windows]
    answers = []
    for window, predicted in zip(windows, predictor.predict_documents(documents), strict=True):
        scored = predicted.filter_spans(lambda span: span.label in DEFTEVAL_LABELS)
        answers.append(
            [
                [
                    row._replace(tag=tag, tag_id=None, root_id=None, relation=None)
                    for row, tag in zip(rows, spans_to_tags(spans, len(rows)), strict=True)
                ]
                for rows, spans in zip(window, scored.token_spans, strict=True)
            ]
        )
    return deft.format_windows(answers)


def _link(predictor: DocumentPredictor, file: Path) -> str:
    windows = deft.read_windows(file)
    if windows and windows[0][0][0].tag_id is None:
        raise InputError(f"{file}: subtask 3 needs six columns, with the tags and their ids.")
    documents = [replace(deft.to_document(w, Repairs()), relations=None) for w in windows]
    linked = predictor.link_documents(documents)
    return deft.format_windows(
        [list(_link_rows(*pair)) for pair in zip(windows, linked, strict=True)]
    )


def _link_rows(window: deft.Sentences, linked: Document) -> Iterator[list[deft.Row]]:
    """The ids only name the spans here. The model has not seen them."""
    # The model gives each copy of a sentence the spans of all copies, but only one has the id.
    named = {
        (tuple(row.token for row in rows), *span[:3]): rows[span.start].tag_id
        for rows in window
        for span in tags_to_spans([str(row.tag) for row in rows])
    }
    ids = []
    for span in linked.spans or ():
        sentence = linked.sentences[linked.sentence_index(span)]
        ids.append(named[sentence.words, *sentence.to_tokens(span)[:3]])

    links: defaultdict[Optional[str], list[tuple[Optional[str], str]]] = defaultdict(list)
    for link in sorted(linked.relations or (), key=lambda link: -(link.score or 0)):
        answer = (ids[link.target], link.label)
        if link.label in DEFTEVAL_RELATIONS and answer not in links[ids[link.source]]:
            links[ids[link.source]].append(answer)
    roots = {root for answers in links.values() for root, _ in answers}

    # A row has room for one relation. A span's next best goes in the repeat of its sentence.
    copies: Counter[object] = Counter()
    for rows in window:
        answered = []
        for row in rows:
            answers = links[row.tag_id] or [
                ("0" if row.tag_id in roots else "-1", deft.NO_RELATION)
            ]
            root, relation = answers[copies[row.tag_id] % len(answers)]
            answered.append(row._replace(root_id=root, relation=relation))
        copies.update({row.tag_id for row in rows})
        yield answered
