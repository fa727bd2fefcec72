"""What the commands of LaTeX and of its common packages print, in terms of a few others."""

import re

from pylatexenc.latexencode import get_builtin_uni2latex_dict

from defext_allennlp.documents.readers.latex.macros import Macro
from defext_allennlp.documents.readers.latex.tokens import SIGN, Token

# Names, their parameters (see `Parameter`), and what stands for them. A name in braces is the
# beginning of an environment. The commands on the right are in this table, or have handlers.
_TABLE = [
    # Type
    ("emph textit textsl underline uline ul", "m", r"{\itshape#1}"),
    ("textbf alert", "m", r"{\bfseries#1}"),
    ("texttt code url nolinkurl path lstinline", "om", r"{\ttfamily#2}"),
    ("mintinline", "omm", r"{\ttfamily#3}"),
    ("textup textnormal", "m", r"{\normalfont#1}"),
    ("textrm textsf textsc textmd text mbox hbox fbox hl centerline detokenize", "m", "{#1}"),
    ("em it sl slshape", "", r"\itshape"),
    ("bf", "", r"\bfseries"),
    ("tt", "", r"\ttfamily"),
    ("rm upshape", "", r"\normalfont"),
    ("textcolor colorbox foreignlanguage href hypertarget hyperlink", "omm", "{#3}"),
    ("hyperref added", "om", "{#2}"),
    ("texorpdfstring", "mm", "#1"),
    ("replaced", "omm", "#2"),
    ("makebox framebox", "oom", "{#3}"),
    ("parbox raisebox scalebox rotatebox", "ooomoom", "{#7}"),
    ("resizebox multicolumn", "smmm", "{#4}"),
    ("multirow", "omomom", "{#6}"),
    ("enquote", "sm", "``#2''"),
    ("ensuremath", "m", r"\(#1\)"),
    ("SI qty", "omm", "#2 #3"),
    ("bgroup begingroup", "", "{"),
    ("egroup endgroup", "", "}"),
    # Signs and space
    ("LaTeX LaTeXe", "", "LaTeX"),
    ("TeX", "", "TeX"),
    ("dots ldots", "", "…"),
    ("S", "", "§"),
    ("P", "", "¶"),
    ("pounds", "", "£"),
    ("euro", "", "€"),
    ("copyright", "", "©"),
    ("dag", "", "†"),
    ("slash", "", "/"),
    ("space quad qquad enspace thinspace hfill hfil newline and nobreakspace , ; : >", "", " "),
    ("\\ linebreak tabularnewline", "so", " "),
    ("hspace", "sm", " "),
    # What is struck out, hidden, a note to the authors, or not text
    ("sout xout cancel deleted DIFdel phantom hphantom vphantom todo fxnote", "som", ""),
    ("marginpar marginnote thanks author date address email affiliation institute", "som", ""),
    ("index glossary glsadd nocite bibliography bibliographystyle addbibresource", "som", ""),
    ("includegraphics includepdf lstinputlisting verbatiminput documentclass", "som", ""),
    ("vspace color pagecolor pagestyle thispagestyle pagenumbering theoremstyle", "som", ""),
    ("hypersetup lstset geometry graphicspath selectlanguage markright hyphenation", "som", ""),
    ("noalign cline rowcolor cellcolor includeonly linespread tikzset", "som", ""),
    ("captionsetup enlargethispage usetikzlibrary urlstyle keywords subjclass", "som", ""),
    ("setlength addtolength markboth fontsize rule DeclareMathOperator inputminted", "somm", ""),
    ("addcontentsline definecolor", "mmm", ""),
    ("newcolumntype", "mom", ""),
    ("footnotemark pagebreak nopagebreak nolinebreak toprule midrule bottomrule", "o", ""),
    ("printindex printglossary printglossaries printacronyms printbibliography", "o", ""),
    ("printnomenclature addlinespace glsaddall tableofcontents allowdisplaybreaks", "o", ""),
    (
        "noindent indent smallskip medskip bigskip vfill newpage clearpage cleardoublepage relax "
        "centering raggedright raggedleft arraybackslash protect leavevmode phantomsection empty "
        "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge selectfont "
        "sc scshape sf sffamily rmfamily mdseries boldmath sloppy fussy nobreak allowbreak break "
        "unskip ignorespaces strut null long expandafter noexpand makeatletter makeatother "
        "frontmatter mainmatter backmatter listoffigures listoftables makeindex makeglossaries "
        "hline hrule endhead endfirsthead endfoot endlastfoot tightlist qed qedhere unless "
        "onecolumn twocolumn linenumbers nolinenumbers pause ProcessOptions - / @ !",
        "",
        "",
    ),
    # Files and tests
    ("include", "m", r"\par\input{#1}\par"),
    ("loadglsentries", "om", r"\input{#2}"),
    ("import subimport inputfrom subinputfrom", "smm", r"\input{#2/#3}"),
    ("InputIfFileExists", "mmm", r"\input{#1}"),
    ("IfFileExists", "mmm", "#3"),
    ("@ifundefined", "mmm", "#2"),
    ("AtBeginDocument", "m", "#1"),
    ("gdef", "", r"\global\def"),
    ("RequirePackage", "", r"\usepackage"),
    ("ifstrempty IfNoValueTF", "", r"\ifblank"),
    ("IfValueTF IfBooleanTF", "mmm", r"\ifblank{#1}{#3}{#2}"),
    ("IfValueT IfBooleanT", "mm", r"\ifblank{#1}{}{#2}"),
    ("newboolean", "m", r"\newif{\if#1}"),
    ("setboolean", "mm", r"\csname#1#2\endcsname"),
    # Notes, numbers and glossaries
    ("footnotetext endnote sidenote", "", r"\footnote"),
    ("caption", "som", r"\par#3\par"),
    ("eqref", "m", r"(\ref{#1})"),
    ("citet Citet textcite Textcite citeauthor", "soom", "[#4]"),
    ("thepart", "", r"\Roman{part}"),
    ("thechapter", "", r"\arabic{chapter}"),
    ("thesubsection", "", r"\thesection.\arabic{subsection}"),
    ("thesubsubsection", "", r"\thesubsection.\arabic{subsubsection}"),
    ("theenumi", "", r"\arabic{enumi}"),
    ("theenumii", "", r"\alph{enumii}"),
    ("theenumiii", "", r"\roman{enumiii}"),
    ("theenumiv", "", r"\Alph{enumiv}"),
    ("labelenumi", "", r"\theenumi."),
    ("labelenumii", "", r"(\theenumii)"),
    ("labelenumiii", "", r"\theenumiii."),
    ("labelenumiv", "", r"\theenumiv."),
    ("longnewglossaryentry", "smmm", r"\newglossaryentry{#2}{#3,description={#4}}"),
    ("newacronym newabbreviation", "ommm", r"\newglossaryentry{#2}{short={#3},long={#4},#1}"),
    ("DeclareAcronym provideglossaryentry", "", r"\newglossaryentry"),
    ("acro acrodef newacro", "mom", r"\newacronym{#1}{\ifblank{#2}{#1}{#2}}{#3}"),
    ("nomenclature", "omm", r"\newglossaryentry{#2}{name={#2},description={#3}}"),
    ("glslink glsdisp", "somm", "#4"),
    # Environments whose arguments only lay them out
    ("{minipage} {subfigure} {subtable}", "ooom", r"\begin{center}"),
    ("{multicols} {spacing} {otherlanguage} {adjustbox} {column}", "m", r"\begin{center}"),
    ("{adjustwidth}", "mm", r"\begin{center}"),
    ("{wrapfigure} {wraptable}", "omom", r"\begin{center}"),
    ("{list}", "mm", r"\begin{itemize}"),
    ("{labeling}", "om", r"\begin{description}"),
]


def _standard_macros() -> dict[str, Macro]:
    macros: dict[str, Macro] = {}
    for code, written in get_builtin_uni2latex_dict().items():
        if command := re.fullmatch(r"(?:\\ensuremath\{)?(\\[a-zA-Z]+)\}?", written):
            macros.setdefault(command[1], Macro((), [Token(SIGN, chr(code))]))
    for names, kinds, body in _TABLE:
        for name in names.split():
            if not name.startswith("{"):
                macros["\\" + name] = Macro.of(kinds, body)
            else:
                macros[r"\begin" + name] = Macro.of(kinds, body)
                macros[r"\end" + name] = Macro.of("", body.replace("begin", "end"))
    return macros


STANDARD_MACROS = _standard_macros()
