"""Macros, and the commands with which an author defines them."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, Optional

from defext_allennlp.documents.readers.latex.stream import Stream
from defext_allennlp.documents.readers.latex.tokens import (
    SPACE,
    Token,
    Tokens,
    as_written,
    tokenize,
)

# How authors name a definition's environment. Its declaration is often in a file that we lack.
DEFINITION_NAME = re.compile(
    r"(?:my|sub|n)?(?:def|defi|defin|defn|dfn|deft|defs|defns|dfntn|df|\w*definitions?\w*)\*?", re.I
)


class Parameter(NamedTuple):
    # As in xparse: "m" is mandatory, "o" is in square brackets, and "s" is a star. "u" goes on
    # until the token `given`, and "t" is that token itself, which has no number.
    kind: str
    # For "o", the default.
    given: tuple[Token, ...] = ()


class Macro(NamedTuple):
    parameters: tuple[Parameter, ...]
    body: Tokens

    @classmethod
    def of(cls, kinds: str, body: str) -> "Macro":
        return cls(tuple(map(Parameter, kinds)), tokenize(body))

    def read_arguments(self, stream: Stream) -> list[Tokens]:
        arguments = []
        for kind, given in self.parameters:
            if kind == "t":
                stream.accept(given[0].key)
            elif kind == "u":
                arguments.append(stream.until(given[0].key))
            elif kind == "s":
                arguments.append(tokenize("*" * stream.accept("*")))
            elif kind == "o":
                arguments.append(list(given) if (own := stream.optional()) is None else own)
            else:
                arguments.append(stream.argument())
        return arguments

    def expand(self, stream: Stream) -> Tokens:
        values = {f"#{n}": tokens for n, tokens in enumerate(self.read_arguments(stream), 1)}
        tokens: Tokens = []
        stream.spend(len(self.body))
        for token in self.body:
            if token.key == "##":
                tokens.append(Token("#", "#"))
            elif tokens and tokens[-1].key == "#" and token.key[0].isdigit():
                # "##1" is the first parameter of a macro that this one defines.
                tokens[-1:] = tokenize("#" + token.text)
            else:
                tokens += values.get(token.key, [token])
            stream.afford(len(tokens))
        return tokens


class Macros(dict[str, Macro]):
    r"""By key, so "\begin{name}" and "\end{name}" are an environment's."""

    def __init__(self, standard: Mapping[str, Macro]) -> None:
        super().__init__(standard)
        # For each open group, what the keys that it has defined meant before.
        self._before: list[dict[str, Optional[Macro]]] = [{}]

    def __setitem__(self, key: str, macro: Macro) -> None:
        self._before[-1].setdefault(key, self.get(key))
        super().__setitem__(key, macro)

    @contextmanager
    def group(self, *, is_global: bool = False) -> Iterator[None]:
        """What is defined inside is undone at the end, unless it is global."""
        self._before.append({})
        try:
            yield
        finally:
            for key, macro in self._before.pop().items():
                if macro and not is_global:
                    super().__setitem__(key, macro)
                elif not is_global:
                    del self[key]


def _can_follow(body: Tokens) -> bool:
    """Not if it is built on LaTeX's internals. Its name then keeps the meaning that it had."""
    return not any(token.is_command and "@" in token.key[:-1] for token in body)


def _define(macros: Macros, key: str, parameters: list[Parameter], body: Tokens) -> None:
    if key.startswith("\\") and _can_follow(body):
        macros[key] = Macro(tuple(parameters), [token._replace(line=0) for token in body])


def _counted_parameters(stream: Stream) -> list[Parameter]:
    count, default = as_written(stream.optional() or []), stream.optional()
    parameters = [Parameter("m")] * (int(count) if count in tuple("123456789") else 0)
    return parameters if default is None else [Parameter("o", tuple(default)), *parameters[1:]]


def _specified_parameters(stream: Stream) -> list[Parameter]:
    parameters = []
    with stream.only(stream.argument()):
        while stream.peek():
            kind = as_written(stream.argument())
            if kind == "O":
                parameters.append(Parameter("o", tuple(stream.argument())))
            elif kind in ("m", "o", "s"):
                parameters.append(Parameter(kind))
            elif not kind:
                stream.next()
    return parameters


def _command(
    read_parameters: Callable[[Stream], list[Parameter]],
    stream: Stream,
    macros: Macros,
    *,
    replaces: bool = True,
) -> None:
    stream.accept("*")
    key, parameters, body = (
        as_written(stream.argument()),
        read_parameters(stream),
        stream.argument(),
    )
    if replaces or key not in macros:
        _define(macros, key, parameters, body)


def _environment(
    read_parameters: Callable[[Stream], list[Parameter]], stream: Stream, macros: Macros
) -> None:
    stream.accept("*")
    name, parameters = as_written(stream.argument()), read_parameters(stream)
    opening, closing = stream.argument(), stream.argument()
    inner = [token.key[7:-1] for token in opening if token.key.startswith(r"\begin{")]
    is_home_made = DEFINITION_NAME.fullmatch(name) and not any(
        map(DEFINITION_NAME.fullmatch, inner)
    )
    group = "{own_definition}{}" if is_home_made else "group "
    if any(token.key in (r"\comment", r"\verbatim") for token in opening):
        stream.push(tokenize(rf"\excludecomment{{{name}}}"))
    elif _can_follow(opening + closing):
        _define(macros, rf"\begin{{{name}}}", parameters, tokenize(r"\begin" + group) + opening)
        _define(macros, rf"\end{{{name}}}", [], closing + tokenize(r"\end" + group))


def _name(stream: Stream) -> str:
    key = as_written(stream.argument())
    return "\\" + as_written(stream.until(r"\endcsname")) if key == r"\csname" else key


def _def(stream: Stream, macros: Macros) -> None:
    key = _name(stream)
    parameters: list[Parameter] = []
    while stream.peek() != "{" and (token := stream.next()):
        if token.key.startswith("#"):
            parameters.append(Parameter("m"))
        elif parameters and parameters[-1].kind == "m":
            parameters[-1] = Parameter("u", (token,))
        else:
            parameters.append(Parameter("t", (token,)))
    _define(macros, key, parameters, stream.argument())


def _let(stream: Stream, macros: Macros) -> None:
    key = _name(stream)
    stream.accept("=")
    stream.accept(SPACE)
    meaning = [token._replace(line=0, is_primitive=True) for token in stream.single()]
    known: Optional[Macro] = macros.get(as_written(meaning))
    if known and key.startswith("\\"):
        macros[key] = known
    else:
        _define(macros, key, [], meaning)


def _global(stream: Stream, macros: Macros) -> None:
    if (key := stream.peek()) in (r"\def", r"\let"):
        stream.next()
        with macros.group(is_global=True):
            DEFINERS[key](stream, macros)


_Definer = Callable[[Stream, Macros], None]
_BY_NAMES: dict[str, _Definer] = {
    "newcommand renewcommand DeclareRobustCommand newrobustcmd renewrobustcmd": partial(
        _command, _counted_parameters
    ),
    "providecommand": partial(_command, _counted_parameters, replaces=False),
    "NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand": partial(
        _command, _specified_parameters
    ),
    "newenvironment renewenvironment": partial(_environment, _counted_parameters),
    "NewDocumentEnvironment": partial(_environment, _specified_parameters),
    "def": _def,
    "let": _let,
    "global": _global,
    # These expand their bodies at once, so they may name themselves. They are passed over.
    "edef xdef": lambda stream, macros: _def(stream, Macros({})),
}
DEFINERS = {"\\" + name: definer for names, definer in _BY_NAMES.items() for name in names.split()}
