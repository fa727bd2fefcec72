"""
Changes one decision in the file's text. Only the lines of the fields that change are written anew,
so comments, order, quotes and layout stay, and a diff shows the decision alone.
"""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Optional

import yaml
from yaml import MappingNode, Node, ScalarNode

from defext_allennlp.glossary.decisions.decision import FIELDS, Decision, Decisions
from defext_allennlp.glossary.decisions.loading import compose, text_of

# The start and end of whole lines, and the lines that replace them.
_Edit = tuple[int, int, Sequence[str]]


def spliced(text: str, name: str, old: Decision, decisions: Decisions) -> str:
    """`text` has "\\n" after every line. `decisions` is all that it should say afterwards."""
    for start, end, lines in sorted(_edits(text, name, old, decisions), reverse=True):
        text = text[:start] + "".join(f"{line}\n" for line in lines) + text[end:]
    return text


def _edits(text: str, name: str, old: Decision, decisions: Decisions) -> Iterator[_Edit]:
    root = compose(text)
    if root is None or root.value == "":
        yield len(text), len(text), _entries(decisions, "")
        return
    if not _is_block(root):
        yield _replacing(text, [root], _entries(decisions, ""))
        return
    margin = " " * root.start_mark.column
    own = {name: decisions[name]} if name in decisions else {}
    pair = _pair_named(root, name)
    if pair is None:
        yield root.end_mark.index, root.end_mark.index, _entries(own, margin)
    elif not own or not _is_block(pair[1]):
        yield _replacing(text, pair, _entries(own, margin))
    else:
        added, indent = [], " " * pair[1].start_mark.column
        for field in FIELDS:
            if getattr(old, field) != getattr(own[name], field):
                lines = _field(own[name], field, indent)
                if written := _pair_named(pair[1], field):
                    yield _replacing(text, written, lines)
                else:
                    added += lines
        _, end = _lines_of(text, pair)
        yield end, end, added


def _is_block(node: Node) -> bool:
    return isinstance(node, MappingNode) and not node.flow_style


def _pair_named(mapping: Node, name: str) -> Optional[tuple[Node, Node]]:
    return next((pair for pair in mapping.value if text_of(pair[0]) == name), None)


def _entries(decisions: Mapping[str, Decision], margin: str) -> list[str]:
    lines = []
    for name, decision in decisions.items():
        lines.append(f"{margin}{_written(name)}:")
        lines += (line for field in FIELDS for line in _field(decision, field, margin + "  "))
    return lines


def _field(decision: Decision, field: str, indent: str) -> list[str]:
    value = getattr(decision, field)
    return [f"{indent}{field}: {_written(value)}"] if value else []


def _written(value: str | tuple[str, ...]) -> str:
    """On one line, and quoted where any YAML reader needs it."""
    is_list = isinstance(value, tuple)
    items = list(value) if is_list else [value]
    line = yaml.safe_dump(items, default_flow_style=is_list, allow_unicode=True, width=sys.maxsize)
    return line.removeprefix("- ").removesuffix("\n")


def _scalars(nodes: Sequence[Node]) -> Iterator[ScalarNode]:
    for node in nodes:
        if isinstance(node, ScalarNode):
            yield node
        else:
            for child in node.value:
                yield from _scalars(child if isinstance(child, tuple) else [child])


def _lines_of(text: str, nodes: Sequence[Node]) -> tuple[int, int]:
    last = nodes[-1]
    # A block's own end lies past the comments that follow it.
    while not isinstance(last, ScalarNode) and not last.flow_style:
        last = last.value[-1][1] if isinstance(last, MappingNode) else last.value[-1]
    end = len(text[: last.end_mark.index].rstrip())
    return text.rfind("\n", 0, nodes[0].start_mark.index) + 1, text.index("\n", end) + 1


def _replacing(text: str, nodes: Sequence[Node], lines: Sequence[str]) -> _Edit:
    """The comments among the old lines go beside the first new one, and under it."""
    start, end = _lines_of(text, nodes)
    gaps, position = [], start
    for scalar in _scalars(nodes):
        opening = scalar.start_mark.index
        is_folded = scalar.style in ("|", ">")  # Its first line may hold a comment.
        gaps.append(text[position : text.index("\n", opening) if is_folded else opening])
        position = scalar.end_mark.index
    comments = re.findall(r" *#.*", "\n".join([*gaps, text[position:end]]))
    if lines and comments:
        first = comments.pop(0)
        return start, end, [lines[0] + " " * first.startswith("#") + first, *comments, *lines[1:]]
    return start, end, lines or [comment.lstrip() for comment in comments]
