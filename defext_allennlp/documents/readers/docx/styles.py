"""The formatting that a paragraph or a run has, by its styles and by itself."""

from typing import Optional

from defext_allennlp.documents.readers.docx.package import Element, W, is_on, value

# By their names in the format, such as "b" or "outlineLvl". "name" is the style's, in lower case.
Properties = dict[str, str]

# A character style that has one of these switches it off in a paragraph style that has it too.
_TOGGLES = ("b", "i", "strike", "vanish")
_ATTRIBUTES = {"rFonts": ("ascii",), "ind": ("left", "start"), "framePr": ("dropCap",)}
_LONGEST_CHAIN = 50


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {style.get(W + "styleId"): style for style in root.iter(W + "style")}
        self._defaults = own_properties(root.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr"))
        self._normal = next(
            (
                key
                for key, style in self._styles.items()
                if style.get(W + "type") == "paragraph" and is_on(style.get(W + "default"))
            ),
            "",
        )
        self._resolved: dict[tuple[str, str], Properties] = {}

    def of_paragraph(self, paragraph: Element) -> Properties:
        own = own_properties(paragraph.find(W + "pPr"))
        key = own.setdefault("pStyle", self._normal)
        inherited = self.of_style(key, "pPr")
        if "numId" in own:  # The list's own indent then counts, and not the style's.
            inherited = {name: setting for name, setting in inherited.items() if name != "ind"}
        return inherited | own

    def of_run(self, run: Optional[Element], paragraph: Properties) -> Properties:
        own = own_properties(None if run is None else run.find(W + "rPr"))
        outer = self.of_style(paragraph["pStyle"], "rPr")
        inner = self.of_style(own.get("rStyle", ""), "rPr")
        cancelled = {
            name: "0" for name in _TOGGLES if is_on(inner.get(name)) if is_on(outer.get(name))
        }
        return self._defaults | outer | inner | cancelled | own

    def of_style(self, key: str, kind: str) -> Properties:
        if (key, kind) not in self._resolved:
            name = value(self._styles.get(key), "name") or key
            found, base = {"name": name.lower()}, key
            for _ in range(_LONGEST_CHAIN):
                if (style := self._styles.get(base)) is None:
                    break
                found = own_properties(style.find(W + kind)) | found
                base = value(style, "basedOn") or ""
            self._resolved[key, kind] = found
        return self._resolved[key, kind]


def own_properties(element: Optional[Element]) -> Properties:
    found: Properties = {}
    for child in () if element is None else element:
        name = child.tag.removeprefix(W)
        if name == "numPr":
            found |= {
                c.tag.removeprefix(W): c.get(W + "val", "") for c in child if c.get(W + "val")
            }
        elif name in _ATTRIBUTES:
            if setting := next(filter(None, (child.get(W + a) for a in _ATTRIBUTES[name])), None):
                found[name] = setting
        else:
            found[name] = child.get(W + "val", "")
    return found
