"""The decisions file, read. Every scalar is text, so `no`, `null` and `1.0` are terms."""

from pathlib import Path
from typing import Any, Optional

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from defext_allennlp.core.errors import InputError
from defext_allennlp.glossary.decisions.decision import (
    ACCEPTED,
    FIELDS,
    REJECTED,
    RULES,
    Decision,
    Decisions,
)
from defext_allennlp.glossary.term_key import spelling
from defext_allennlp.glossary.text_files import read_whole

_LISTS = ("aliases", "ignore")
_CHOICES = {"status": (ACCEPTED, REJECTED), "ignore": RULES}
_QUOTE = "Put text in quotes if it holds “: ” or begins with a sign."


class Slip(Exception):
    """A fault in the file. `place` is a node or an event, and gives the line."""

    def __init__(self, place: Any, message: str) -> None:
        mark = getattr(place, "start_mark", place)
        super().__init__(f"line {mark.line + 1}: {message}")


def load_decisions(path: Path, *, missing_ok: bool = False) -> Decisions:
    """Raises an `InputError` that names the line of a slip."""
    return {} if missing_ok and not path.exists() else parse_decisions(read_whole(path), path)


def parse_decisions(text: str, path: Path) -> Decisions:
    try:
        return decisions_in(compose(text))
    except Slip as slip:
        raise InputError(f"{path}, {slip}") from None


def compose(text: str) -> Optional[Node]:
    if sign := yaml.reader.Reader.NON_PRINTABLE.search(text):
        mark = yaml.Mark("", 0, text.count("\n", 0, sign.start()), 0, None, 0)
        raise Slip(mark, f"YAML does not allow the character U+{ord(sign[0]):04X}.")
    try:
        depth = 0
        for event in yaml.parse(text, yaml.CBaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            # An anchor or a tag would silently take the first word of "&c. and so on" or "!= sign".
            if getattr(event, "anchor", None) or getattr(event, "tag", None):
                raise Slip(event, "put text in quotes if it begins with &, * or !.")
            if depth > 3:
                raise Slip(event, f"expected text. {_QUOTE}")
        return yaml.compose(text, yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        # An open quote or a missing colon shows only further on.
        is_earlier = any(word in (error.context or "") for word in ("quoted", "flow", "simple key"))
        mark = error.context_mark if is_earlier else error.problem_mark
        raise Slip(mark, f"not YAML: {error.problem}. Check the indentation. {_QUOTE}") from None


def decisions_in(root: Optional[Node]) -> dict[str, Decision]:
    decisions, lines = {}, dict[str, int]()
    for key, value in _pairs(root, "expected a term and a colon, as in “tarn:”."):
        name = text_of(key)
        if not name:
            raise Slip(key, "the term is empty.")
        if spelling(name) in lines:
            raise Slip(key, f"“{name}” is already decided on line {lines[spelling(name)]}.")
        lines[spelling(name)] = key.start_mark.line + 1
        if name in FIELDS and isinstance(value, ScalarNode) and value.value:
            raise Slip(key, f"indent “{name}:” under its term.")
        decisions[name] = _decision(name, value)
    return decisions


def text_of(node: Node) -> str:
    if not isinstance(node, ScalarNode):
        raise Slip(node, f"expected text. {_QUOTE}")
    return " ".join(node.value.split())


def _pairs(node: Optional[Node], complaint: str) -> list[tuple[Node, Node]]:
    if node is None or node.value == "":
        return []
    if not isinstance(node, MappingNode):
        raise Slip(node, complaint)
    return node.value


def _decision(name: str, node: Node) -> Decision:
    values: dict[str, Any] = {}
    example = "“status: accepted” or “definition: …”"
    for key, value in _pairs(node, f"under “{name}”, expected indented lines such as {example}."):
        field = text_of(key)
        if field not in FIELDS:
            raise Slip(key, f"“{field}” is not one of: {', '.join(FIELDS)}.")
        if field in values:
            raise Slip(key, f"“{name}” has “{field}” twice.")
        items = value.value if field in _LISTS and isinstance(value, SequenceNode) else [value]
        texts = tuple(filter(None, (_chosen(field, item) for item in items)))
        values[field] = texts if field in _LISTS else next(iter(texts), None)
    return Decision(**values)


def _chosen(field: str, node: Node) -> str:
    text = text_of(node)
    if not text or field not in _CHOICES:
        return text
    if text.lower() not in _CHOICES[field]:
        raise Slip(node, f"“{text}” is not one of: {', '.join(_CHOICES[field])}.")
    return text.lower()
