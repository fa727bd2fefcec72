"""Label Studio's JSON and JSON-MIN exports, of `Labels` or `Choices` on a `Text`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Optional

from pydantic import AliasChoices, BaseModel, Field

from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.corpora.annotations import AnnotatedText, Region, to_documents
from defext_allennlp.corpora.files import Repairs, at, find_files, read_json
from defext_allennlp.corpora.offsets import Selection
from defext_allennlp.corpora.record_schema import validate
from defext_allennlp.corpora.sentence_labels import meaning_of

# What JSON-MIN adds to a task's data and labels.
_BOOKKEEPING = "id annotator annotation_id created_at updated_at lead_time agreement".split()


class Value(BaseModel):
    start: Optional[int] = None
    end: Optional[int] = None
    # A list, where it is what someone typed in a `TextArea`.
    text: str | list[str] | None = None
    labels: list[str] = []
    choices: list[str] = []


class Result(BaseModel):
    id: Optional[str] = None
    value: Value = Value()
    from_id: Optional[str] = None
    to_id: Optional[str] = None


class Annotation(BaseModel):
    result: list[Result]
    was_cancelled: bool = False
    ground_truth: bool = False
    created_at: Any = ""


class Task(BaseModel):
    id: Any = None
    data: dict[str, Any]
    annotations: list[Annotation] = Field(
        validation_alias=AliasChoices("annotations", "completions")
    )


def read_label_studio(path: Path) -> list[Document]:
    """Of a task's annotations, the ground truth is read, or else the latest. No prediction is."""
    repairs = Repairs()
    chosen: dict[tuple[Path, str], tuple[str, Task, Annotation]] = {}
    for file in find_files(path, "*.json", "*.jsonl"):
        for place, record in read_json(file):
            with at(place):
                task = validate(Task, _in_full(record))
            done = [own for own in task.annotations if not own.was_cancelled]
            repairs["tasks that were skipped or not annotated, left out"] += not done
            for annotation in done:
                key = file, place if task.id is None else str(task.id)
                repairs["further annotations of a task, left out"] += key in chosen
                if key not in chosen or _rank(annotation) > _rank(chosen[key][2]):
                    chosen[key] = place, task, annotation
    if not chosen:
        raise InputError(f"{path} holds no task that was annotated.")
    field = _text_field(path, [(task.data, own) for _, task, own in chosen.values()])
    return to_documents(path, [_annotated(*row, field) for row in chosen.values()], repairs)


def _rank(annotation: Annotation) -> tuple[bool, str]:
    return annotation.ground_truth, str(annotation.created_at)


def _in_full(record: Any) -> Any:
    """JSON-MIN has a row for each annotation: the task's data, its id, and then the labels."""
    if not isinstance(record, dict) or isinstance(record.get("data"), dict):
        return record
    data, values, follows_id = {}, [], False
    for name, value in record.items():
        if name in _BOOKKEEPING:
            follows_id |= name == "id"
        elif isinstance(value, list):
            values += [own for own in value if isinstance(own, dict) and "labels" in own]
        elif isinstance(value, dict) and "choices" in value:
            values.append(value)
        elif follows_id and isinstance(value, str) and meaning_of(value) is not None:
            values.append({"choices": [value]})
        else:
            data[name] = value
    annotation = {
        "result": [{"value": value} for value in values],
        "created_at": record.get("created_at"),
    }
    is_done = values or record.get("annotation_id") is not None
    return {"id": record.get("id"), "data": data, "annotations": [annotation] if is_done else []}


def _text_field(path: Path, tasks: Sequence[tuple[dict[str, Any], Annotation]]) -> str:
    """An export does not say which field was shown. It is the one that the spans quote."""
    quoted: Counter[str] = Counter()
    for data, annotation in tasks:
        for name, text in data.items():
            if isinstance(text, str):
                values = (result.value for result in annotation.result)
                quoted[name] += sum(text[own.start : own.end] == own.text for own in values)
    best = [name for name, count in quoted.items() if count == max(quoted.values())]
    best = [name for name in best if name.casefold() in ("text", "sentence")] or best
    if len(best) != 1:
        fields = ", ".join(quoted) or "none"
        raise InputError(f"{path}: call the field that was labelled 'text'. The fields: {fields}.")
    return best[0]


def _annotated(place: str, task: Task, annotation: Annotation, field: str) -> AnnotatedText:
    text = task.data.get(field)
    if not isinstance(text, str):
        raise InputError(f"{place}: the task has no text in '{field}'")
    regions, links, classes = [], [], list[str]()
    for result in annotation.result:
        value = result.value
        if result.from_id:
            links.append((result.from_id, result.to_id))
        elif value.start is not None and value.end is not None:
            quote = value.text if isinstance(value.text, str) else None
            selection = Selection([(value.start, value.end)], quote)
            regions += [Region(result.id, label, selection) for label in value.labels]
        elif value.labels:
            raise InputError(f"{place}: a {value.labels[0]} span has no 'start' and 'end'")
        else:
            classes += value.choices
    return AnnotatedText(place, task.id, text, regions, links, classes)
