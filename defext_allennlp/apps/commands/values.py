"""The types of arguments."""

import argparse
from collections.abc import Callable
from typing import Optional


def at_least(lowest: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not text.isdecimal() or int(text) < lowest:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of {lowest} or more")
        return int(text)

    return convert


def probability(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 1, such as 0.4")


def renaming(text: str) -> tuple[str, Optional[str]]:
    old, sign, new = (part.strip() for part in text.partition("="))
    if not (old and sign) or "=" in new:
        raise argparse.ArgumentTypeError(f"{text!r} is not one OLD=NEW, such as Alias-Term=Term")
    return old, new or None


def encoding(name: str) -> str:
    import webencodings

    for spelling in (name, name.replace("-", ""), name.replace("_", "-")):
        if webencodings.lookup(spelling):
            return spelling
    raise argparse.ArgumentTypeError(f"{name!r} is not a known encoding, such as windows-1252")
