"""The fields that a JSON record may have, and their types. Unknown fields are ignored."""

from typing import Any, Optional, TypeVar

from pydantic import BaseModel, Field, ValidationError

from defext_allennlp.core.errors import InputError

Fields = TypeVar("Fields", bound=BaseModel)


class SpanFields(BaseModel):
    label: str = Field(min_length=1)
    start: int
    end: int
    text: Optional[str] = None
    score: Optional[float] = None


class RelationFields(BaseModel):
    label: str
    source: int
    target: int
    score: Optional[float] = None


class SentenceFields(BaseModel):
    start: int
    is_definition: Optional[bool] = None
    definition_probability: Optional[float] = None


class RecordFields(BaseModel):
    id: Any = None
    group: Any = None
    text: Optional[str] = None
    sentence: Optional[str] = None
    tokens: Optional[list[str]] = None
    tags: Optional[list[str]] = None
    spans: Optional[list[SpanFields]] = None
    relations: Optional[list[RelationFields]] = None
    sentences: Optional[list[SentenceFields]] = None
    emphasis: list[SpanFields] = []
    is_definition: Optional[bool] = None
    definition_probability: Optional[float] = None


def validate(schema: type[Fields], record: object) -> Fields:
    if not isinstance(record, dict):
        raise InputError("expected a JSON object")
    try:
        return schema.model_validate(record)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"'{'.'.join(map(str, fault['loc']))}': {fault['msg']}") from None
