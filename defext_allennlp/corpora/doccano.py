"""doccano's JSON exports: of sequence labelling, with or without relations, and of classes."""

from pathlib import Path
from typing import Any

from pydantic import AliasChoices, BaseModel, Field, field_validator

from defext_allennlp.core.document import Document
from defext_allennlp.corpora.annotations import AnnotatedText, Region, to_documents
from defext_allennlp.corpora.files import Repairs, at, find_files, read_json
from defext_allennlp.corpora.offsets import Selection
from defext_allennlp.corpora.record_schema import validate


class Entity(BaseModel, coerce_numbers_to_str=True):
    id: str = ""
    label: str
    start_offset: int
    end_offset: int


class Link(BaseModel, coerce_numbers_to_str=True):
    from_id: str
    to_id: str


class Example(BaseModel):
    """The names of the fields vary with doccano's version and the kind of project."""

    id: Any = None
    text: str = Field(validation_alias=AliasChoices("text", "data"))
    labels: list[Entity | str] = Field(
        [], validation_alias=AliasChoices("entities", "label", "labels", "annotations")
    )
    cats: list[str] = []
    relations: list[Link] = []

    @field_validator("labels", mode="before")
    @classmethod
    def _in_one_shape(cls, labels: Any) -> list[Any]:
        def shaped(label: Any) -> Any:
            if isinstance(label, list):
                return dict(zip(("start_offset", "end_offset", "label"), label, strict=False))
            return label if isinstance(label, dict) else str(label)

        given = labels if isinstance(labels, list) else [labels]
        return [shaped(label) for label in given if label not in (None, "")]


def read_doccano(path: Path) -> list[Document]:
    """Each user has a file with every text in it. The first copy with labels is read."""
    repairs = Repairs()
    texts: dict[tuple[str, str], AnnotatedText] = {}
    for file in find_files(path, "*.jsonl", "*.json"):
        for place, record in read_json(file):
            with at(place):
                text = _annotated(place, validate(Example, record))
            key = place if text.id is None else str(text.id), text.text
            repairs["further copies of a text, left out"] += key in texts
            if key not in texts or not (texts[key].regions or texts[key].classes):
                texts[key] = text
    return to_documents(path, list(texts.values()), repairs)


def _annotated(place: str, example: Example) -> AnnotatedText:
    regions = [
        Region(own.id, own.label, Selection([(own.start_offset, own.end_offset)]))
        for own in example.labels
        if isinstance(own, Entity)
    ]
    links = [(link.from_id, link.to_id) for link in example.relations]
    classes = [own for own in example.labels if isinstance(own, str)] + example.cats
    return AnnotatedText(place, example.id, example.text, regions, links, classes)
