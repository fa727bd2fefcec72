"""Mathematics, which stays in its sentence as it was written."""

import re

from defext_allennlp.documents.blocks import CODE
from defext_allennlp.documents.readers.latex.tokens import PARAGRAPH_END, Token, as_written
from defext_allennlp.documents.readers.latex.typesetter import Typesetter

_ENVIRONMENTS = (
    "math displaymath equation align alignat flalign gather multline eqnarray dmath IEEEeqnarray "
    "tikzcd mathpar"
).split()
_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
# An author's own is named after the one it wraps, as "widemultline" is.
OWN_FORMULA = re.compile(r"\\begin\{\w+(?:equation|align|gather|multline|eqnarray)\*?\}")
_UNPRINTED = re.compile(r"\\(?:label|index)\{[^{}]*\}|\\(?:nonumber|notag|qedhere)\b")


class Formulas:
    def __init__(self, page: Typesetter) -> None:
        self._page = page
        begins = (rf"\begin{{{name}{star}}}" for name in _ENVIRONMENTS for star in ("", "*"))
        page.handlers.update(dict.fromkeys((*_CLOSERS, *begins), self.set))

    def set(self, opener: Token) -> None:
        page = self._page
        closer = _CLOSERS.get(opener.key) or opener.key.replace("begin", "end", 1)
        tokens, depth, line = [opener], 0, page.stream.line
        # TeX too gives a formula up at a blank line, so a stray dollar costs one paragraph at most.
        while page.stream.peek() != PARAGRAPH_END and (token := page.expander.next_as_written()):
            if (closer, token.key, depth) == ("$", "$$", 0):
                token = Token("$", "$")
                page.stream.push([token])
            tokens.append(token)
            depth += (token.key == "{") - (token.key == "}")
            if depth < 0 or (token.key == closer and not depth):
                break
        if depth < 0:
            page.stream.push([tokens.pop()])
        if len(tokens) == 1 or tokens[-1].key != closer:
            page.add(opener.text)
            page.stream.push(tokens[1:])
            return
        margin = "" if opener.key in ("$", r"\(") else " "
        last, page.stream.line = page.stream.line, line
        page.add(margin + _UNPRINTED.sub("", as_written(tokens)) + margin, CODE)
        page.stream.line = last
