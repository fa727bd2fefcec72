"""The types of arguments."""

import argparse
from collections.abc import Callable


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


def encoding(name: str) -> str:
    import webencodings

    for spelling in (name, name.replace("-", ""), name.replace("_", "-")):
        if webencodings.lookup(spelling):
            return spelling
    raise argparse.ArgumentTypeError(f"{name!r} is not a known encoding, such as windows-1252")
