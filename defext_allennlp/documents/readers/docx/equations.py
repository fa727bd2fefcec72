"""Word's equations, written on one line: "(a+b)/2", "x²", "√(n−1)"."""

from defext_allennlp.documents.notation import subscript, superscript
from defext_allennlp.documents.readers.docx.package import Element, M, W, is_on, value
from defext_allennlp.documents.readers.typography import fraction, grouped

_ROOTS = {"": "√", "3": "∛", "4": "∜"}


def linear(element: Element) -> str:
    """An equation, or any part of one."""

    def part(name: str) -> str:
        return "".join(map(linear, element.iterfind(M + name))).strip()

    def parts(name: str) -> list[str]:
        return [linear(child).strip() for child in element.iterfind(M + name)]

    def setting(name: str, default: str) -> str:
        found = element.find(f"{element.tag}Pr/{M}{name}")
        return default if found is None else found.get(M + "val", "")

    def scripts() -> str:
        return subscript(part("sub")) + superscript(part("sup"))

    if element.tag in (W + "del", W + "moveFrom"):
        return ""
    match element.tag.removeprefix(M).removeprefix(W):
        case "t":
            return element.text or ""
        case "r" if any(
            is_on(value(element.find(W + "rPr"), name)) for name in ("strike", "dstrike", "vanish")
        ):
            return ""
        case "f" if setting("type", "") == "noBar":
            return f"{part('num')} choose {part('den')}"
        case "f":
            return _set_off(fraction(part("num"), part("den")), element)
        case "sSub" | "sSup" | "sSubSup":
            base = part("e")
            return (grouped(base) if "/" in base else base) + scripts()
        case "sPre":
            return scripts() + part("e")
        case "rad":
            degree = part("deg")
            sign = _ROOTS.get(degree) or superscript(degree) + "√"
            return _set_off(sign + grouped(part("e")), element)
        case "d":
            inside = setting("sepChr", "|").join(parts("e"))
            return setting("begChr", "(") + inside + setting("endChr", ")")
        case "nary":
            return f"{setting('chr', '∫')}{scripts()} {part('e')}"
        case "func":
            argument = part("e")
            return part("fName") + " " * (not argument.startswith("(")) + argument
        case "limLow":
            return part("e") + subscript(part("lim"))
        case "limUpp":
            return part("e") + superscript(part("lim"))
        case "acc":
            return grouped(part("e")) + setting("chr", "\u0302")
        case "bar":
            return grouped(part("e")) + ("\u0305" if setting("pos", "") == "top" else "\u0332")
        case "m":
            return "; ".join(parts("mr"))
        case "mr":
            return ", ".join(parts("e"))
        case "eqArr":
            return "; ".join(parts("e")).replace("&", "")
        case "oMathPara":
            return f" {'; '.join(parts('oMath'))} "
        case "phant" if not is_on(setting("show", "")):
            return ""
    return "".join(map(linear, element))


def _set_off(text: str, element: Element) -> str:
    """A half times x is "(1/2)x", and one and a half is not "11/2"."""

    def edge(sibling: Element, end: int) -> str:
        if sibling is None or sibling.tag.endswith("Pr"):
            return ""
        if sibling.tag != M + "r":
            return "x"
        return "".join(sibling.itertext(M + "t")).strip()[end:][:1]

    before, after = edge(element.getprevious(), -1), edge(element.getnext(), 0)
    if before.isdigit() and text.replace("/", "").isdigit():
        return " " + text
    is_factor = after.isalnum() or after == "(" or (element.tag == M + "f" and before.isalnum())
    return f"({text})" if is_factor or before == "/" else text
