"""MathML as one line of text."""

from selectolax.lexbor import LexborNode

from defext_allennlp.documents.notation import subscript, superscript

_UNPRINTED = dict.fromkeys(range(0x2061, 0x2065))  # "Invisible times" and its like.
_SPACED = frozenset("=<>≤≥≠≈∈⊂⊆→")
_DEEPEST = 100


def math_text(math: LexborNode) -> str:
    """The author's TeX, if the page keeps it."""
    tex = math.css_first("annotation[encoding='application/x-tex']")
    return f"${tex.text().strip()}$" if tex else _linear(math, 0).translate(_UNPRINTED)


def _linear(node: LexborNode, depth: int) -> str:
    tag = (node.tag or "").rpartition(":")[2]
    children = [child for child in node.iter() if child.is_element_node]
    if tag in ("annotation", "annotation-xml", "mphantom"):
        return ""
    if not children or depth > _DEEPEST:
        text = node.text() if tag == "mtext" else node.text().strip()
        return f" {text} " if text in _SPACED or tag == "mspace" else text
    parts = [_linear(child, depth + 1) for child in children]
    match tag, parts:
        case "msup", [base, raised]:
            return base + superscript(raised)
        case "msub" | "munder", [base, lowered]:
            return base + subscript(lowered)
        case "msubsup" | "munderover", [base, lowered, raised]:
            return base + subscript(lowered) + superscript(raised)
        case "mfrac", [above, below]:
            if node.attributes.get("linethickness") in ("0", "0pt", "0px"):
                return f"{above} choose {below}"
            return f"{_grouped(above)}/{_grouped(below)}"
        case "mroot", [base, degree]:
            return f"{_grouped(base)}^(1/{_grouped(degree)})"
        case "msqrt", _:
            return "√" + _grouped("".join(parts))
        case "mfenced", _:
            opening, closing = (
                node.attributes.get(*own) for own in (("open", "("), ("close", ")"))
            )
            return f"{opening or ''}{', '.join(parts)}{closing or ''}"
        case "mtable" | "mtr", _:
            return ("; " if tag == "mtable" else " ").join(parts)
    return "".join(parts)


def _grouped(text: str) -> str:
    return text if len(text) == 1 or text.isdigit() else f"({text.strip()})"
