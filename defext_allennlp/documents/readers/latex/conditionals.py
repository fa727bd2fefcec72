"""Which branch of a conditional is read. Where that cannot be told, it is the first."""

import operator
import re

from defext_allennlp.documents.readers.latex.macros import Macro, Macros
from defext_allennlp.documents.readers.latex.stream import Stream
from defext_allennlp.documents.readers.latex.tokens import Token, Tokens, as_written

_COMPARISON = re.compile(r"\s*([^<=>\n]{1,40})([<=>])\s*(-?\d+|\\[a-zA-Z@]+)[a-z]{0,2} ?")
_OPERATORS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}


class Conditionals:
    def __init__(self, stream: Stream, macros: Macros) -> None:
        self._stream, self._macros = stream, macros
        self._flags = {r"\iftrue": True, r"\iffalse": False, r"\ifmmode": False}
        self._open = 0

    def follow(self, token: Token) -> bool:
        """Acts on the token, if it belongs to a conditional."""
        key, stream = token.key, self._stream
        if key == r"\newif":
            self._flags[as_written(stream.argument())] = False
        elif key.endswith(("true", "false")) and (flag := _flag_of(key)) in self._flags:
            self._flags[flag] = key.endswith("true")
        elif key == r"\ifthenelse":
            test, first, second = stream.argument(), stream.argument(), stream.argument()
            stream.push(first if self._holds(test) else second)
        elif key == r"\ifblank":
            test, first, second = stream.argument(), stream.argument(), stream.argument()
            stream.push(second if as_written(test) else first)
        elif self._is_conditional(key):
            self._open += self._is_true(key) or self._skip(r"\else", r"\fi") == r"\else"
        elif key in (r"\else", r"\fi"):
            if key == r"\else" and self._open:
                self._skip(r"\fi")
            self._open = max(self._open - 1, 0)
        else:
            return False
        return True

    def _is_conditional(self, key: str) -> bool:
        if not key.startswith(r"\if") or key == r"\iff" or key in self._macros:
            return False
        # Packages' tests take their branches as arguments, and have no \fi.
        return key in self._flags or self._stream.peek() != "{"

    def _is_true(self, key: str) -> bool:
        if key in (r"\if", r"\ifx"):
            return self._meaning(self._stream.single()) == self._meaning(self._stream.single())
        if key == r"\ifdefined":
            return as_written(self._stream.single()) in self._macros
        if key in (r"\ifnum", r"\ifdim"):
            test = _COMPARISON.match(self._stream.take(_COMPARISON))
            if test and test[1].strip().isdecimal() and test[3].isdecimal():
                return _OPERATORS[test[2]](int(test[1]), int(test[3][:40]))
        return self._flags.get(key, True)

    def _meaning(self, tokens: Tokens) -> object:
        key = as_written(tokens)
        return self._macros.get(key) if key.startswith("\\") else key

    def _holds(self, test: Tokens) -> bool:
        with self._stream.only(test):
            name = as_written(self._stream.argument())
            first, second = map(as_written, Macro.of("mm", "").read_arguments(self._stream))
        if name == r"\boolean":
            return self._flags.get(rf"\if{first}", True)
        return first == second if name in (r"\equal", r"\isempty") else True

    def _skip(self, *ends: str) -> str:
        depth, line = 0, self._stream.line
        while token := self._stream.next():
            if not depth and token.key in ends:
                return token.key
            if token.key == r"\newif":
                self._stream.next()
            depth += self._is_conditional(token.key) - (token.key == r"\fi")
        self._stream.line = line
        raise self._stream.error(r"a conditional has no \fi")


def _flag_of(key: str) -> str:
    return r"\if" + key[1:].removesuffix("true").removesuffix("false")
