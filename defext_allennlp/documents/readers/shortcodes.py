"""The tags of Hugo and Liquid, which a site's generator replaces before Markdown is read."""

import re

_TAG = re.compile(
    r"`[^`\n]{1,500}`"
    r"|\{(?:\{[<%]|%-?) *+(?P<end>/ ?|end)?(?P<name>[A-Za-z][\w/.-]*+)"
    r"(?P<arguments>[^{}\n]{0,500}?)(?:[>%]\}\}|%\})(?P<is_last>(?=[ \t]*+$))?",
    re.MULTILINE,
)
_SHOWN = re.compile(r'\btext="([^"]*)"')


def without_shortcodes(text: str) -> str:
    """One that stands for unknown words of a sentence stays as written, and so does code."""
    paired = {tag["name"] for tag in _TAG.finditer(text) if tag["end"]}

    def printed(tag: re.Match[str]) -> str:
        if not tag["name"]:
            return tag[0]
        if shown := _SHOWN.search(tag["arguments"]):
            return shown[1]
        before = text[max(tag.start() - 40, 0) : tag.start()].rpartition("\n")[2]
        is_alone = tag["is_last"] is not None and not before.strip()
        return "" if is_alone or tag["name"] in paired or before.endswith("](") else tag[0]

    return _TAG.sub(printed, text)
