"""
Finds the TeX formulas in an entry. A formula is passed on only if it holds nothing but the usual
commands of mathematics. Any other stays text, since TeX can read files and run programs, and an
author's own macro would stop the build.
"""

import re
from collections.abc import Callable

# All of these are in LaTeX with amsmath and amssymb, and in MathJax.
COMMANDS = frozenset(
    """
    alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi
    varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi
    Pi Sigma Upsilon Phi Psi Omega aleph hbar ell wp Re Im imath jmath partial nabla infty prime
    emptyset varnothing forall exists nexists neg lnot top bot angle triangle square Box dagger
    pm mp times div cdot ast star circ bullet cap cup sqcap sqcup vee wedge lor land setminus oplus
    ominus otimes odot rtimes ltimes le leq ge geq leqslant geqslant ne neq ll gg prec succ preceq
    succeq sim simeq approx cong equiv propto asymp doteq triangleq lesssim gtrsim in notin ni
    subset supset subseteq supseteq subsetneq supsetneq nsubseteq sqsubseteq mid nmid parallel perp
    models vdash dashv not to gets mapsto longmapsto leftarrow rightarrow leftrightarrow Leftarrow
    Rightarrow Leftrightarrow longleftarrow longrightarrow Longrightarrow Longleftrightarrow
    hookrightarrow twoheadrightarrow rightleftharpoons uparrow downarrow iff implies sum prod coprod
    int iint iiint oint bigcup bigcap bigsqcup bigvee bigwedge bigoplus bigotimes limits lim limsup
    liminf sup inf max min arg det dim deg gcd hom ker exp log ln lg Pr sin cos tan cot sec csc
    arcsin arccos arctan sinh cosh tanh coth bmod pmod mod operatorname frac dfrac tfrac binom sqrt
    hat widehat tilde widetilde bar overline underline vec dot ddot check overrightarrow overbrace
    underbrace overset underset stackrel xrightarrow substack left right big Big bigg Bigg bigl bigr
    Bigl Bigr langle rangle lfloor rfloor lceil rceil lbrace rbrace vert Vert lvert rvert lVert
    rVert backslash colon dots ldots cdots vdots ddots quad qquad displaystyle textstyle mathrm
    mathbf mathit mathsf mathtt mathcal mathbb mathfrak mathop boldsymbol text textrm textbf textit
    mbox
    """.split()
)
_TABLES = "cases array aligned gathered matrix pmatrix bmatrix vmatrix Vmatrix smallmatrix".split()
_FORMULA = re.compile(
    r"\$\$(?P<a>[^$]+)\$\$"
    # As in pandoc, no space lies inside the dollars. "$5 or $6" and "$HOME/$USER" are text.
    r"|(?<![\w\\$])\$(?!\s|[\d.,]+\w? [a-z]{2})(?P<b>[^$]+)(?<![\s\\])"
    r"\$(?=(?:th|st|nd|rd|s)?(?!\w))"
    r"|\\\((?P<c>(?:(?!\\\().)+?)\\\)|\\\[(?P<d>(?:(?!\\\[).)+?)\\\]"
    r"|\\begin\{(?P<name>(?:equation|displaymath|math|align|gather)\*?)\}"
    r"(?P<e>(?:(?!\\begin\{(?P=name)).)+?)\\end\{(?P=name)\}"
)
_TOKEN = re.compile(r"\\(?:begin|end)\{\w*\}|\\[A-Za-z]+|\\.?|[{}&]")
# "^^5c" is a backslash to TeX. The rest are errors.
_FAULT = re.compile(r"(?<!\\)(?:[%#`]|[_^]\s*(?:[_^}]|$)|([_^])\w\1)|\^\^|\\\\[%#`]")


def with_maths(text: str, plain: Callable[[str], str], maths: Callable[[str], str]) -> str:
    """`text` on one line. `maths` gets each formula without its dollars, and `plain` the rest."""
    text = " ".join(text.split())
    pieces, end = [], 0
    for match in _FORMULA.finditer(text):
        formula = next(filter(None, match.group(*"abcde")))
        if (match["name"] or "").startswith(("align", "gather")):
            formula = rf"\begin{{aligned}}{formula}\end{{aligned}}"
        if formula.strip() and _is_plain_maths(formula.strip()):
            pieces += [plain(text[end : match.start()]), maths(formula.strip())]
            end = match.end()
    return "".join([*pieces, plain(text[end:])])


def _is_plain_maths(formula: str) -> bool:
    closers: list[str] = []
    for token in _TOKEN.findall(formula):
        if token in ("{", r"\left"):
            closers.append("}" if token == "{" else r"\right")
        elif token.startswith(r"\begin{") and token[7:-1] in _TABLES:
            closers.append(token.replace("begin", "end", 1))
        elif closers[-1:] == [token]:
            closers.pop()
        elif token in ("&", r"\\"):
            if not (closers and closers[-1].startswith(r"\end")):
                return False
        elif token == r"\right" or not (token[1:] in COMMANDS or token[1:] in set(",;:! {}|%#&_")):
            return False
    return not closers and not _FAULT.search(formula)
