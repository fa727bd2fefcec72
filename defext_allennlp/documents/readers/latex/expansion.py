"""Follows a document's macros, conditionals and included files."""

import re
from typing import Optional

from defext_allennlp.documents.readers.included import Folder
from defext_allennlp.documents.readers.latex.commands import STANDARD_MACROS
from defext_allennlp.documents.readers.latex.conditionals import Conditionals
from defext_allennlp.documents.readers.latex.macros import DEFINERS, Macros
from defext_allennlp.documents.readers.latex.stream import Stream
from defext_allennlp.documents.readers.latex.tokens import Token, Tokens, as_written, tokenize

BEGIN_DOCUMENT, END_DOCUMENT = r"\begin{document}", r"\end{document}"

_FILE_NAME = re.compile(r"[^\s{}\\]+")


class Expander:
    def __init__(self, tokens: Tokens, folder: Folder, encoding: Optional[str]) -> None:
        self.stream = Stream(tokens)
        self.macros = Macros(STANDARD_MACROS)
        self.has_begun = False
        self._has_preamble = any(token.key == BEGIN_DOCUMENT for token in tokens)
        self._conditionals = Conditionals(self.stream, self.macros)
        self._folder, self._encoding = folder, encoding
        self._packages: set[str] = set()

    def expand(self, token: Token) -> bool:
        """Acts on the command, if it is a macro or changes what is read next."""
        key, stream = token.key, self.stream
        if key in self.macros and not token.is_primitive:
            self._call(key)
        elif key in DEFINERS:
            DEFINERS[key](stream, self.macros)
        elif key in (r"\begin", r"\end"):
            key = f"{key}{{{as_written(stream.argument())}}}"
            stream.push([Token(key, key)])
        elif key == r"\csname":
            stream.push(tokenize("\\" + as_written(stream.until(r"\endcsname"))))
        elif key in (r"\input", r"\subfile"):
            name = stream.take(_FILE_NAME) or self._name(stream.argument())
            self._include(name, is_subfile=key == r"\subfile" or self.has_begun)
        elif key == r"\endinput":
            stream.end_file()
        else:
            return self._conditionals.follow(token)
        return True

    def _call(self, key: str) -> None:
        tokens = self.macros[key].expand(self.stream)
        if not self.stream.is_too_deep:
            self.stream.push(tokens)
        elif self._has_preamble and not self.has_begun:
            # Preambles have loops whose tests are not followed here, and no text to lose.
            self.stream.abandon_macros()
        else:
            raise self.stream.error(f"{key} calls itself, or is nested too deeply")

    def _name(self, tokens: Tokens) -> str:
        name = []
        with self.stream.only(tokens):
            while token := self.stream.next():
                if token.key in self.macros:
                    self._call(token.key)
                else:
                    name.append(token)
        return as_written(name).strip('"')

    def _include(self, name: str, *, is_subfile: bool) -> None:
        names, inside = (f"{name}.tex", name), self.stream.files
        path = self._folder.find(*names)
        if not (path := path or self._folder.find(*names, beside=inside[-1] if inside else None)):
            self._folder.missing[name] = None
            return
        tokens = tokenize(self._folder.read(path, self._encoding, inside))
        self._folder.parts.add(path)
        keys = [token.key for token in tokens]
        if is_subfile and BEGIN_DOCUMENT in keys and END_DOCUMENT in keys:
            tokens = tokens[keys.index(BEGIN_DOCUMENT) + 1 : keys.index(END_DOCUMENT)]
        self.stream.push(tokens, path)

    def package(self, name: str) -> Tokens:
        """A style file of the author's own, the first time that it is asked for."""
        if name in self._packages or not (path := self._folder.find(f"{name}.sty")):
            return []
        self._packages.add(name)
        return tokenize(self._folder.read(path, self._encoding))

    def next_as_written(self) -> Optional[Token]:
        """Only a macro that ends an environment or a formula, as `\\ee` may, is expanded."""
        while (token := self.stream.next()) and (macro := self.macros.get(token.key)):
            if token.key.startswith(r"\end{") or not _is_closer(macro.body):
                break
            self._call(token.key)
        return token

    def body(self, name: str) -> Tokens:
        """The rest of the environment, as written."""
        tokens: Tokens = []
        depth, line = 1, self.stream.line
        while token := self.next_as_written():
            depth += (token.key == rf"\begin{{{name}}}") - (token.key == rf"\end{{{name}}}")
            if not depth:
                return tokens
            tokens.append(token)
        self.stream.line = line
        raise self.stream.error(rf"\begin{{{name}}} is never ended")


def _is_closer(body: Tokens) -> bool:
    keys = [token.key for token in body[:8]]
    ends = sum(key.startswith(r"\end{") or key in (r"\]", r"\)") for key in keys)
    return ends > sum(key.startswith(r"\begin{") or key in (r"\[", r"\(") for key in keys)
