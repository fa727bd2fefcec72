"""The entries of the glossaries, acronym and nomencl packages, and their uses in the text."""

from functools import partial

from defext_allennlp.documents.blocks import DEFINED, TERM
from defext_allennlp.documents.readers.latex.tokens import (
    Token,
    Tokens,
    as_written,
    settings,
    split,
    tokenize,
)
from defext_allennlp.documents.readers.latex.typesetter import Typesetter

# Each entry's fields, by its key.
Entries = dict[str, dict[str, Tokens]]

_SHORT = ("text", "short", "name")
# Commands, the fields that they print in order of choice, and what makes a plural of the last ones.
_USES = [
    ("gls glstext glsentrytext glsfirst acrshort glsxtrshort ac acs", _SHORT, ()),
    ("glspl glsplural acrshortpl glsxtrshortpl acp acsp", _SHORT, ("plural", "shortplural")),
    ("glsname glsentryname", ("name", "short"), ()),
    ("acrlong glsentrylong glsxtrlong acl", ("long", *_SHORT), ()),
    ("acrlongpl glsxtrlongpl aclp", ("long", *_SHORT), ("longplural",)),
    ("acrfull glsxtrfull acf", ("full", *_SHORT), ()),
    ("glsdesc glsentrydesc", ("description", "long"), ()),
    ("glssymbol", ("symbol", *_SHORT), ()),
]


class Glossaries:
    def __init__(self, page: Typesetter, entries: Entries) -> None:
        self._page, self._stream, self._entries = page, page.stream, entries
        self.unresolved: set[str] = set()
        page.handle({"newglossaryentry": self._new})
        for names, fields, plurals in _USES:
            spellings = f"{names} {names.title()} {names.upper().replace('PL', 'pl')}"
            page.handle({spellings: partial(self._use, fields, plurals)})

    def _new(self, token: Token) -> None:
        key, fields = as_written(self._stream.argument()), settings(self._stream.argument())
        fields = {name: _trimmed(value) for name, value in fields.items()}
        if "short" in fields and "long" in fields:
            fields["full"] = [*fields["long"], *tokenize(" ("), *fields["short"], *tokenize(")")]
        self._entries[key] = fields
        self._page.postpone(partial(self._list, key, fields))

    def _list(self, key: str, fields: dict[str, Tokens]) -> None:
        page = self._page
        description = [t for t in fields.get("description", []) if t.key != r"\nopostdesc"]
        is_described = bool(as_written(description).strip("{}"))
        term = _first(fields, "name", "full" if is_described else "short", "short")
        if not is_described and "long" in fields:
            description = fields["long"]
        elif not is_described and (other := _first(fields, "see", "alias")):
            name = split([token for token in other if token.key not in "{}"], "]")[-1]
            description = [*tokenize(r"See \glsname{"), *name, *tokenize("}.")]
        with page.builder.holding(TERM):
            page.set(term or tokenize(key), DEFINED)
            page.end_paragraph()
            page.set(description)

    def _use(self, fields: tuple[str, ...], plurals: tuple[str, ...], token: Token) -> None:
        if self._stream.peek() not in ("{", "[", "*"):  # The author's own, such as \AC.
            self._page.fallback(token)
            return
        self._stream.accept("*")
        self._stream.optional()
        key = as_written(self._stream.argument())
        if key not in self._entries:
            self.unresolved.add(key)
        entry = self._entries.get(key, {})
        singular = _first(entry, *fields) or [Token(key or " ", key)]
        tokens = _first(entry, *plurals) or singular + tokenize("s" * bool(plurals))
        if token.key[1].islower():
            self._stream.push(tokens)
        else:
            text = self._page.plain(tokens)
            self._page.add(text.upper() if token.key[2].isupper() else text[:1].upper() + text[1:])


def _first(fields: dict[str, Tokens], *names: str) -> Tokens:
    return next((fields[name] for name in names if name in fields), [])


def _trimmed(tokens: Tokens) -> Tokens:
    """Without the space around it, or lines, which would be wrong where the entry is used."""
    printed = [index for index, token in enumerate(tokens) if token.text.strip()] or [0]
    return [token._replace(line=0) for token in tokens[printed[0] : printed[-1] + 1]]
