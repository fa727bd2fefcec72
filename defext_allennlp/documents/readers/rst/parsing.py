"""
docutils' parser, with its directives and roles replaced by ours.

docutils keeps those in tables that the whole process shares: a document can add to them, and so can
Sphinx, whose directives run code. None of them is called here. No config file is read either.
"""

import re
import sys
from collections.abc import Callable
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser, states
from docutils.statemachine import StringList

from defext_allennlp.documents.paragraphs import best_cut

# Given the parser's state, a directive's name, and its lines from just after the "::".
RunDirective = Callable[[Any, str, StringList], list[nodes.Node]]

# docutils' time for a paragraph can grow with its square, so a longer one is parsed in parts.
_LONGEST_INLINE = 3000
# How pandoc writes what is struck out.
_STRUCK = re.compile(r"\[STRIKEOUT:[^][]*\]")
_QUIET = 5


class Role(nodes.Inline, nodes.TextElement):
    """Interpreted text, with the role's `name`, and its `raw` text with the backslashes."""


class _State:
    state_machine: Any
    document: nodes.document
    nested_sm_cache: list[Any] = []

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.nested_sm_kwargs = {"state_classes": _STATES, "initial_state": "Body"}

    def run_directive(self, directive: Any, match: Any, name: str, presets: Any) -> Any:
        return self.unknown_directive(name)

    def unknown_directive(self, name: str) -> tuple[list[nodes.Node], bool]:
        machine = self.state_machine
        lines, _, _, ends_blank = machine.get_first_known_indented(
            machine.line.index("::") + 2, strip_top=False
        )
        lines.disconnect()
        lines.data[0] = lines[0].lstrip()
        return self.document.settings.run_directive(self, name.lower(), lines), ends_blank


_STATES = [type(state.__name__, (_State, state), {}) for state in states.state_classes]


def parse(text: str, run_directive: RunDirective) -> nodes.document:
    settings = frontend.get_default_settings(Parser)
    settings.report_level = settings.halt_level = _QUIET
    settings.line_length_limit = sys.maxsize
    settings.run_directive = run_directive
    document = utils.new_document("", settings)
    parser = Parser(inliner=_inliner())
    parser.state_classes = _STATES
    parser.parse(text, document)
    return document


def _inliner() -> states.Inliner:
    # Not a subclass: an inliner builds its patterns from the attributes of its very own class.
    inliner = states.Inliner()
    parse_whole = inliner.parse

    def interpreted(written: str, text: str, role: str, line: int) -> Any:
        return [Role(written, text, name=role.lower(), raw=nodes.unescape(text, True))], []

    def parse_in_parts(text: str, *context: Any) -> Any:
        text, found, start = _STRUCK.sub("", text), [], 0
        while start < len(text):
            is_long = len(text) - start > _LONGEST_INLINE
            end = best_cut(text, start, _LONGEST_INLINE) if is_long else len(text)
            found += parse_whole(text[start:end], *context)[0]
            start = end
        return found, []

    inliner.interpreted, inliner.parse = interpreted, parse_in_parts
    return inliner
