"""Lists, with their markers as they are printed."""

import re
from contextlib import ExitStack

from defext_allennlp.documents.blocks import ITEM, TERM
from defext_allennlp.documents.lists import marker_at
from defext_allennlp.documents.notation import BULLET
from defext_allennlp.documents.readers.latex.macros import Macro
from defext_allennlp.documents.readers.latex.numbering import STYLES, Numbering
from defext_allennlp.documents.readers.latex.tokens import Token, Tokens, as_written, settings
from defext_allennlp.documents.readers.latex.typesetter import Typesetter

_COUNTERS = ["enumi", "enumii", "enumiii", "enumiv"]
_COMMANDS = {style: name for name, style in STYLES.items()}
# The short form of a label, such as "(a)".
_SAMPLE = re.compile(r"(?<![\w\\])[1aAiI](?!\w)")


class Lists:
    def __init__(self, page: Typesetter, numbering: Numbering) -> None:
        self._page, self._stream, self._counters = page, page.stream, numbering.counters
        self._macros = page.expander.macros
        self._depth = 0
        page.handle({"item": self._item, "setlist": self._set_list})

    def begin(self, name: str) -> None:
        page, options = self._page, self._stream.optional() or []
        page.end_paragraph()
        group, item = page.open(rf"\end{{{name}}}"), ExitStack()
        group.on_end.callback(page.end_paragraph)
        group.on_end.enter_context(item)
        counter = self._count(options, group.on_end) if "enum" in name else ""

        def begin_item() -> None:
            item.close()
            label = self._stream.optional()
            marker = page.plain(label) if label is not None else self._next_marker(counter)
            is_marker = not re.search(r"\w", marker) or marker_at(marker + " ") == marker
            if label is None or is_marker or counter:
                item.enter_context(page.builder.holding(ITEM, marker=marker))
            else:
                item.enter_context(page.builder.holding(TERM))
                page.set(label)
                page.end_paragraph()
            page.group.numbered = ("item", marker.rstrip(".")) if counter else None

        group.begin_item = begin_item

    def _count(self, options: Tokens, on_end: ExitStack) -> str:
        counter = _COUNTERS[min(self._depth, len(_COUNTERS) - 1)]
        key, given = rf"\label{counter}", settings(options)
        on_end.callback(self._leave)
        self._depth += 1
        start = as_written(given.get("start", []))
        if "resume" not in given:
            self._counters[counter] = int(start[:9]) - 1 if start.isdecimal() else 0
        if "label" in given:
            self._set_label(counter, given["label"])
        elif sample := _SAMPLE.search(short := next(iter(given))):
            number = rf"\{_COMMANDS[sample[0]]}{{{counter}}}"
            self._macros[key] = Macro.of(
                "", short[: sample.start()] + number + short[sample.end() :]
            )
        return counter

    def _set_label(self, counter: str, label: Tokens) -> None:
        written = as_written(label).replace("*", f"{{{counter}}}")
        self._macros[rf"\label{counter}"] = Macro.of("", written)

    def _set_list(self, token: Token) -> None:
        _, lists, options = Macro.of("som", "").read_arguments(self._stream)
        chosen, given = settings(lists), settings(options)
        for level, counter in enumerate(_COUNTERS, 1):
            is_chosen = "enumerate" in chosen and (len(chosen) == 1 or str(level) in chosen)
            if is_chosen and "label" in given:
                self._set_label(counter, given["label"])

    def _leave(self) -> None:
        self._depth -= 1

    def _next_marker(self, counter: str) -> str:
        if not counter:
            return BULLET
        self._counters[counter] += 1
        return self._page.plain([Token(rf"\label{counter}", "")])

    def _item(self, token: Token) -> None:
        if self._page.group.begin_item:
            self._page.group.begin_item()
        else:
            self._page.end_paragraph()
            self._page.set(self._stream.optional() or [])
            self._page.add(" ")
