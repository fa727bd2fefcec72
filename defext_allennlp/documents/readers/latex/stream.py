"""The tokens that are still to be read, with limits on how far macros may add to them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Optional

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.readers.latex.tokens import PARAGRAPH_END, SPACE, Token, Tokens

MAX_DEPTH = 100
# Macros may write this many characters, and so many more for each character of the files.
_ALLOWANCE, _ALLOWANCE_PER_CHARACTER = 500_000, 20


class _Level(NamedTuple):
    # The next one is last.
    tokens: Tokens
    file: Optional[Path] = None


class Stream:
    def __init__(self, tokens: Tokens) -> None:
        self.line = 1
        # A level that has run out stays until the next token is taken, so that a macro or a file
        # which ends by calling itself goes deeper each time.
        self._levels = [_Level(tokens[::-1])]
        self._floor = 0
        self._allowance = _ALLOWANCE + _ALLOWANCE_PER_CHARACTER * _size(tokens)

    def error(self, problem: str) -> InputError:
        return InputError(f"at line {self.line}, {problem}.")

    @property
    def is_too_deep(self) -> bool:
        return len(self._levels) >= MAX_DEPTH

    @property
    def files(self) -> list[Path]:
        return [level.file for level in self._levels if level.file]

    def push(self, tokens: Tokens, file: Optional[Path] = None) -> None:
        if self.is_too_deep:
            raise self.error("it is nested too deeply")
        self.spend(-_ALLOWANCE_PER_CHARACTER * _size(tokens) if file else _size(tokens) + 1)
        self._levels.append(_Level(tokens[::-1], file))

    def afford(self, characters: int) -> None:
        if characters > self._allowance:
            raise self.error("its macros expand without end, or to too much text")

    def spend(self, characters: int) -> None:
        self.afford(characters)
        self._allowance -= characters

    @contextmanager
    def only(self, tokens: Tokens, file: Optional[Path] = None) -> Iterator[None]:
        """Inside, the stream ends where these tokens do."""
        outer, floor = (self._floor, self.line), len(self._levels)
        self.push(tokens, file)
        self._floor = floor
        try:
            yield
        finally:
            del self._levels[floor:]
            self._floor, self.line = outer

    def abandon_macros(self) -> None:
        while len(self._levels) > self._floor + 1 and not self._levels[-1].file:
            self._levels.pop()

    def end_file(self) -> None:
        self.abandon_macros()
        self._levels[-1].tokens.clear()

    def end(self) -> None:
        for level in self._levels:
            level.tokens.clear()

    def next(self) -> Optional[Token]:
        while not self._levels[-1].tokens:
            if len(self._levels) == self._floor + 1:
                return None
            self._levels.pop()
        token = self._levels[-1].tokens.pop()
        self.line = token.line or self.line
        return token

    def ahead(self) -> Iterator[Token]:
        for index in range(len(self._levels) - 1, self._floor - 1, -1):
            yield from reversed(self._levels[index].tokens)

    def peek(self) -> str:
        return next((token.key for token in self.ahead()), "")

    def accept(self, key: str) -> bool:
        """Takes the next token, and the space before it, if it has this key."""
        keys = [token.key for token in islice(self.ahead(), 2)]
        count = 1 if keys[:1] == [key] else 2 if keys == [SPACE, key] else 0
        for _ in range(count):
            self.next()
        return bool(count)

    def take(self, pattern: re.Pattern[str]) -> str:
        """Takes the little text that the pattern matches next."""
        match = pattern.match("".join(token.text for token in islice(self.ahead(), 24)))
        left = match.end() if match else 0
        while left > 0 and (token := self.next()):
            if left < len(token.text) and not token.is_command:
                self._leave(token, left)
            left -= len(token.text)
        return match[0] if match else ""

    def _leave(self, token: Token, taken: int) -> None:
        rest, tokens = token.text[taken:], self._levels[-1].tokens
        if words := rest.lstrip():
            tokens.append(Token(words, words, token.line))
        if words != rest:
            tokens.append(Token(SPACE, SPACE, token.line))

    def single(self) -> Tokens:
        """One command or character."""
        if not (token := self.next()):
            return []
        if len(token.key) > 1 and (token.key == "$$" or token.key[0].isalnum()):
            self._leave(token, 1)
            return [Token(token.key[0], token.key[0])]
        return [token]

    def argument(self) -> Tokens:
        """A group without its braces, or else one command or character."""
        while self.peek() == SPACE:
            self.next()
        if not self.accept("{"):
            return [] if self.peek() in ("}", PARAGRAPH_END) else self.single()
        tokens: Tokens = []
        depth, line = 1, self.line
        while token := self.next():
            depth += (token.key == "{") - (token.key == "}")
            if not depth:
                return tokens
            tokens.append(token)
        self.line = line
        raise self.error("a { is never closed")

    def until(self, key: str) -> Tokens:
        """The tokens before the next `key` outside braces. The paragraph's end will do for it."""
        tokens, depth = [], 0
        while (depth or self.peek() not in ("}", PARAGRAPH_END)) and (token := self.next()):
            if not depth and token.key == key:
                break
            depth += (token.key == "{") - (token.key == "}")
            tokens.append(token)
        return tokens

    def optional(self) -> Optional[Tokens]:
        return self.until("]") if self.accept("[") else None


def _size(tokens: Tokens) -> int:
    return sum(len(token.text) for token in tokens)
