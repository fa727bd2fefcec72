"""How people write whether a sentence holds a definition."""

import re
from typing import Optional

from defext_allennlp.core.errors import InputError

_YES = "1 1.0 true yes y definition def isdefinition hasdefinition positive".split()
_NO = (
    "0 0.0 false no n none other negative nodef nodefinition nondefinition notdefinition "
    "notadefinition"
).split()
_MEANINGS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)


def meaning_of(label: str) -> Optional[bool]:
    return _MEANINGS.get(re.sub(r"[\s_]|(?<=\w)-", "", label).casefold())


def read_sentence_label(label: str) -> bool:
    if (meaning := meaning_of(label)) is None:
        raise InputError(
            f"'{label[:40]}' does not say whether a sentence holds a definition. Write 1 or 0, "
            "true or false, yes or no, or Definition or Other."
        )
    return meaning
