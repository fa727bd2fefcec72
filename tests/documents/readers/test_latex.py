import random

import pytest

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.blocks import BOLD, CODE, DEFINED, ITALIC
from defext_allennlp.documents.readers.latex import read_latex


def blocks(source, encoding=None):
    [read] = read_latex(
        "notes.tex", source if isinstance(source, bytes) else source.encode(), encoding
    )
    return read.blocks


def text(source):
    return "\n".join(block.text for block in blocks(source))


def outline(source):
    return [f"{'  ' * block.depth}{block.kind}: {block.text}" for block in blocks(source)]


def marked(source, label):
    return [b.text[start:end] for b in blocks(source) for _, start, end in b.marked(label)]


def document(preamble, body):
    return rf"\documentclass[11pt]{{book}}{preamble}\begin{{document}}{body}\end{{document}}"


@pytest.mark.parametrize(
    "source, printed",
    [
        ("one\ntwo\n \nthree", "one two\nthree"),
        ("one\r\ntwo\r\n\r\nthree", "one two\nthree"),
        ("``A tarn''---so-called, 3--4~m---isn't", "“A tarn”—so-called, 3–4 m—isn’t"),
        (r"Erd\H{o}s, na\"\i ve, \'etale, gar\c con, \ss", "Erdős, naïve, étale, garçon, ß"),
        (r"5\% of \$3 \& \S\,2 at 4\textdegree{} \ldots", "5% of $3 & § 2 at 4° …"),
        (r"10\textsuperscript{6} W of CO\textsubscript{2}", "10⁶ W of CO₂"),
        (r"\LaTeX\ and \TeX{} e.g.\@ so\\[2pt] on", "LaTeX and TeX e.g. so on"),
        (r"\verb|a_b%| at \url{http://a.example/%7E#x}", "a_b% at http://a.example/%7E#x"),
        (r"\href{http://a.example/%20}{a \textcolor{red}{page}}", "a page"),
        (r"\texttt{--dry-run}", "--dry-run"),
        (r"\noindent a\vskip 2mm plus 1fil b \parindent=0pt c\vspace*{1em}", "a b c"),
        (r"\parbox[t]{3cm}{a} \raisebox{1ex}[0pt]{b} \makebox[1cm][l]{c}", "a b c"),
        (r"\begin{minipage}[t]{.5\linewidth}a\end{minipage}b", "a\nb"),
        (r"\begin{quote}{\em a} b\end{quote}", "a b"),
    ],
)
def test_text_is_as_printed(source, printed):
    assert text(source) == printed


@pytest.mark.parametrize(
    "left_out",
    [
        "% a comment\n",
        "\n  % a line of comment\n",
        r"\begin{comment} $ { \end{comment}",
        r"\iffalse old \ifx ab\else older\fi \fi ",
        r"\if0 old \fi ",
        r"\ifnum 0=1 old \fi ",
        r"\sout{not} ",
        r"\deleted[id=A]{not} \todo[inline]{check} ",
        r"\label{a_b}\index{lake!small}",
        r"\cite[p.~3]{west} \citep[see][]{east} \parencite*{north} ",
        r"\begin{tikzpicture}\node {x};\end{tikzpicture}",
        r"\includegraphics[width=2cm]{lake} ",
        r"\newcommand{\unused}[1]{never #1}",
    ],
)
def test_what_is_not_printed_is_left_out(left_out):
    assert text(f"A tarn is {left_out}a lake.") == "A tarn is a lake."


def test_a_citation_takes_its_space_along():
    assert text(r"It is a lake~\cite{west}.") == "It is a lake."


def test_notes_and_floats_wait_for_the_end_of_their_section():
    source = (
        r"A tarn\footnote{From Norse.} is \begin{figure}[h]\caption{A view.}\end{figure} a lake."
        r"\section{Cols}"
    )
    assert text(source) == "A tarn is a lake.\nFrom Norse.\nA view.\nCols"


def test_code_and_references_are_left_out_but_not_prose_in_verbatim():
    source = (
        "\\begin{verbatim}\nx = f(1);\n\\end{verbatim}\\begin{lstlisting}$\\end{lstlisting}"
        "\\begin{verbatim}\nA tarn is a small lake.\n\\end{verbatim}"
        r"\begin{thebibliography}{9}\bibitem{a} West. Lakes.\end{thebibliography}"
    )
    assert text(source) == "A tarn is a small lake."


@pytest.mark.parametrize(
    "formula",
    [
        r"$u^* \in \R_{>0}$",
        r"$\text{if $x'$--y}$",
        r"\(a<b\)",
        r"\[ \frac{a}{b} \]",
        r"$$a \% b$$",
        r"\begin{align*} a &= b \\ c &= d \end{align*}",
    ],
)
def test_mathematics_stays_in_its_sentence_as_written(formula):
    source = rf"\newcommand{{\R}}{{\mathbb R}}Let {formula} hold."
    assert text(source) == f"Let {formula} hold."
    assert marked(source, CODE) == [formula]


@pytest.mark.parametrize(
    "source, printed",
    [
        ("$a$$b$", "$a$$b$"),
        ("$\\alpha%\nx$", r"$\alpha x$"),
        (r"\[a\label{e}\nonumber\]", r"\[a\]"),
        (r"\def\bq{\[}\def\eq{\]}\bq a \eq b", r"\[a \] b"),
        ("It costs $5 \\emph{now}.\n\nNext.", "It costs $5 now.\nNext."),
    ],
)
def test_the_ends_of_a_formula(source, printed):
    assert text(source) == printed


def test_styles_last_to_the_end_of_their_group():
    source = (
        r"{\it finite $k$-algebra\/} or \textbf{a \emph{b}} {\bf c} d \begin{em}e\end{em} \emph{f}"
    )
    assert marked(source, ITALIC) == ["finite $k$-algebra", "b", "e", "f"]
    assert marked(source, BOLD) == ["a b", "c"]


@pytest.mark.parametrize(
    "definition",
    [
        r"\newcommand{\word}[1]{\emph{#1}\index{#1}}",
        r"\newcommand*\word[2][]{\ifthenelse{\equal{#1}{}}{\emph{#2}}{wrong}}",
        r"\newcommand\word[2][]{\ifx\relax#1\relax{\em #2}\else wrong\fi}",
        r"\def\word#1{{\it #1}}",
        r"\let\word=\emph",
        r"\let\old\emph\renewcommand{\emph}[1]{\old{#1}}\def\word{\emph}",
        r"\NewDocumentCommand{\word}{s o m}{\IfValueTF{#2}{wrong}{\textit{#3}}}",
        r"\newcommand{\maker}[1]{\newcommand{#1}[1]{\emph{##1}}}\maker{\word}",
        r"\expandafter\def\csname word\endcsname#1{\emph{#1}}",
        r"\newif\ifplain\plainfalse\ifplain\def\word{}\else\def\word{\emph}\fi",
    ],
)
def test_an_authors_macro_that_expands_to_emphasis_is_emphasis(definition):
    source = document(definition, r"A \word{small lake} is a tarn.")
    assert text(source) == "A small lake is a tarn."
    assert marked(source, ITALIC) == ["small lake"]


@pytest.mark.parametrize(
    "preamble, body, printed",
    [
        (r"\newcommand{\st}{such that\xspace}", r"x \st y, \st.", "x such that y, such that."),
        (r"\newcommand{\two}[2][a]{#1#2}", r"\two b \two[c]{d}", "ab cd"),
        (r"\def\pair(#1,#2){#2 #1}", r"\pair(a,b)", "b a"),
        (r"\providecommand{\emph}[1]{wrong}", r"\emph{a}", "a"),
        (r"\def\section{\@startsection{section}{1}}", r"\section*{A}", "A"),
        (r"\let\was\label\def\label#1{\was{#1}}", r"a\label{b}", "a"),
        (r"\newenvironment{aside}[1]{#1: }{!}", r"\begin{aside}{A}b\end{aside}", "A: b!"),
        (r"\titleformat{\section}{\large \bf}", r"\section{A}", "1 A"),
        (r"\setlist[enumerate,1]{label=(\Alph*)}", r"\begin{enumerate}\item a", "(A) a"),
        (r"\def\a{a}{\def\a{x}\gdef\b{b}}", r"\a\b", "ab"),
        (r"\onlyInBookmarks{\renewcommand{\sout}{}}", r"a\sout{b}", "a"),
        (r"\newenvironment{hint}{\comment}{\endcomment}", r"a\begin{hint}b\end{hint}", "a"),
        (r"\excludecomment{answer}", r"a\begin{answer}b\end{answer}", "a"),
        (r"\def\loop{\ifnum\n<9 \loop\fi}\loop\odd{setting}", "a", "a"),
        (r"\title{Lakes}\author{Nobody}", r"\maketitle a\end{document}b", "Lakes\na"),
    ],
)
def test_macros(preamble, body, printed):
    assert text(document(preamble, body)) == printed


@pytest.mark.parametrize(
    "source, printed",
    [
        (r"an \etale cover", r"an \etale cover"),
        (r"a \highlight{small lake}", "a small lake"),
        (r"the \pairing{a}{b}", r"the \pairing{a}{b}"),
        (r"a\mylabel{x}\indexsee{b}{c} lake \mycite{d}.", "a lake."),
        (r"a \printedindex{tarn} is\indexed{it} a lake", "a tarn is a lake"),
        (r"by \AC one, x \st y\st{z}", r"by \AC one, x \st y"),
        (r"by \thmref{main}", "by [main]"),
        (r"\ifdraft a\else b\fi", "a"),
        (r"\begin{lemma}[Short]a\end{lemma}b", "(Short)\na\nb"),
    ],
)
def test_commands_from_a_missing_file_lose_no_prose(source, printed):
    assert text(r"\input{macros}" + source) == printed


def test_terms_are_marked_without_the_file_of_macros():
    source = r"A \define{col}. \odd{Not} this. \begin{dfn}It is \odd{steep}.\end{dfn}"
    assert marked(source, DEFINED) == ["col"]
    assert marked(source, ITALIC) == ["col", "steep"]


@pytest.mark.parametrize(
    "preamble, caption",
    [
        (r"\newtheorem{idea}{Definition}", "Definition 1"),
        (r"\newtheorem*{idea}{Definition}", "Definition"),
        (r"\newtheorem{thm}{Theorem}[section]\newtheorem{idea}[thm]{Definition}", "Definition 1.1"),
        (r"\declaretheorem[name=Definition, numberwithin=section]{idea}", "Definition 1.1"),
        (r"\newenvironment{idea}{\begin{defn}}{\end{defn}}", "Definition"),
    ],
)
def test_a_definition_goes_by_its_authors_name_for_it(preamble, caption):
    body = "\\section{Land}\\begin{idea}[Col]A gap.\n\nIt is low.\\end{idea}After."
    assert outline(document(preamble, body))[1:] == [
        f"definition: {caption} (Col)",
        "  paragraph: A gap.",
        "  paragraph: It is low.",
        "paragraph: After.",
    ]


def test_a_term_stands_out_in_a_slanted_definition():
    assert marked(r"\begin{defn}\em A \emph{col} is a gap.\end{defn}", BOLD) == ["col"]


def test_a_home_made_definition_is_one_too():
    preamble = r"\newenvironment{defn}{\begin{trivlist}\item[\hskip\labelsep Def.]}{\end{trivlist}}"
    assert outline(document(preamble, r"\begin{defn}A gap.\end{defn}After.")) == [
        *("definition: Definition", "  paragraph: Def. A gap.", "paragraph: After."),
    ]


def test_a_theorem_is_no_definition_whatever_its_name():
    source = document(r"\newtheorem{defn}{Defect}", r"\begin{defn}A gap.\end{defn}")
    assert outline(source) == ["paragraph: Defect 1", "paragraph: A gap."]


def test_headings_and_references_have_their_numbers():
    body = (
        r"\chapter{A}See \ref{c}, \cref{b} and \eqref{e}.\section{B}\label{b}\section*{X}"
        r"\subsection[Short]{C}\label{c}\appendix\chapter{D}\section{E}"
    )
    assert text(document("", body)).split("\n") == [
        "1 A",
        "See 1.1.1, Section 1.1 and ([e]).",
        *("1.1 B", "X", "1.1.1 C", "A D", "A.1 E"),
    ]


def test_no_number_is_made_up():
    assert text(r"\section{A}\label{a}See \ref{a}.") == "A\nSee [a]."
    assert text(document(r"\setcounter{secnumdepth}{-\maxdimen}", r"\section{A}")) == "A"


def test_a_run_in_heading_is_bold():
    assert marked(r"\paragraph{Tarn.} A lake.", BOLD) == ["Tarn."]


def test_lists_have_their_markers():
    source = r"""
    \begin{enumerate}\item a \begin{enumerate}\item b \item[(z)] c\end{enumerate} d
    \item e\end{enumerate}
    \begin{enumerate}[label=(\roman*), start=4]\item f\end{enumerate}
    \begin{enumerate}[A)]\item g\end{enumerate}
    \begin{enumerate}\def\labelenumi{\alph{enumi}.}\setcounter{enumi}{2}\item h\end{enumerate}
    \begin{enumerate}\item i\end{enumerate}
    \begin{itemize}\item j\end{itemize}"""
    assert outline(source) == [
        *("item: 1. a", "  item: (a) b", "  item: (z) c", "  paragraph: d", "item: 2. e"),
        *("item: (iv) f", "item: A) g", "item: c. h", "item: 1. i", "item: • j"),
    ]


def test_a_description_list_has_terms():
    source = (
        r"\begin{description}\item[tarn] A lake. \item [{col [n.]}]\hfill\\ A gap.\end{description}"
    )
    assert outline(source) == [
        *("term: tarn", "  paragraph: A lake.", "term: col [n.]", "  paragraph: A gap."),
    ]


def test_tables_have_rows_and_one_header():
    source = r"""\begin{longtable}[c]{@{}lp{3cm}@{}}\toprule Term & Meaning \\ \midrule\endfirsthead
    Term & Meaning \\ \endhead more & \\ \endfoot tarn & R\&D $a$ \\[2pt] \cmidrule(lr){1-2}
    \multicolumn{1}{c}{col} & {a\\b} \\ \bottomrule\end{longtable}
    \begin{tabularx}{\linewidth}{lX}\hline a & b \\ \hline c & d \\ \hline\end{tabularx}"""
    assert outline(source) == [
        *("header row: Term\tMeaning", "row: tarn\tR&D $a$", "row: col\ta b"),
        *("row: a\tb", "row: c\td"),
    ]


def test_glossary_entries_and_their_uses():
    preamble = r"""
    \newglossaryentry{ox}{name = {ox}, plural=oxen, description={A beast, for a \gls{yoke}}}
    \longnewglossaryentry{yoke}{name=yoke}{A beam.}
    \newglossaryentry{steer}{name=steer, description={\nopostdesc}, see={ox}}
    \newacronym{hp}{HP}{horse power}
    \newacronym[description={A shaft.}]{pto}{PTO}{power take-off}"""
    source = document(preamble, r"\Glspl{ox}, \glspl{yoke}, \gls{hp}, \acrfull{pto}, \gls{cart}.")
    assert text(source).split("\n") == [
        *("ox", "A beast, for a yoke", "yoke", "A beam.", "steer", "See ox."),
        *("HP", "horse power", "power take-off (PTO)", "A shaft."),
        "Oxen, yokes, HP, power take-off (PTO), cart.",
    ]
    assert marked(source, DEFINED) == ["ox", "yoke", "steer", "HP", "power take-off (PTO)"]


def test_blocks_know_their_lines():
    source = "\\newtheorem{d}{Definition}\\def\\a{word}\n% note\n\n\\a\n\n\\begin{d}\nb\\end{d}"
    assert [block.line for block in blocks(source)] == [4, 6, 7]


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8"])
def test_a_declared_encoding_is_used_unless_the_file_is_utf_8(encoding):
    assert text("\\usepackage[latin1]{inputenc}arête".encode(encoding)) == "arête"


DOUBLING = "".join(rf"\def\{'a' * n}{{\{'a' * (n + 1)}\{'a' * (n + 1)}}}" for n in range(1, 60))


@pytest.mark.parametrize(
    "source, message",
    [
        ("\\def\\a{x\\a}\n\\a", r"line 2, \\a calls itself"),
        (r"\def\a{\b}\def\b{\a y}\a", "calls itself"),
        (r"\def\a#1{\a{#1#1}}\a{x}", "too much text"),
        (DOUBLING + r"\a", "too much text"),
        (r"\newglossaryentry{a}{name=\Gls{a}}", "nested too deeply"),
        (r"\def\a{\footnote{\a}}\a", "too much text"),
        ("{" * 5000, "nested too deeply"),
        (r"\emph{" * 5000 + "}" * 5000, "too much text|nested too deeply"),
        (r"\begin{itemize}\item" * 5000, "nested too deeply"),
        ("a\n\n\\footnote{b\n\nc", "line 3, a { is never closed"),
        (r"\iffalse a", r"has no \\fi"),
        (r"\begin{tabular}{l} a", "is never ended"),
    ],
    ids=lambda value: value[:24],
)
def test_what_cannot_end_is_refused(source, message):
    with pytest.raises(InputError, match=message):
        blocks(source)


PIECES = r"""
{ } { } [ ] $ $$ \[ \] & \\ # #1 ## % ~ * = , a 1 -1 word \ \' \a \b \def \let \newcommand
\newenvironment \NewDocumentCommand \begin \end \begin{a} \end{a} \begin{defn} \end{defn} \item
\begin{enumerate} \end{enumerate} \begin{description} \begin{tabular} \end{tabular} \begin{figure}
\end{figure} \begin{document} \begin{verbatim} \verb \emph \section \ref \label \footnote \ifx
\ifnum \else \fi \csname \endcsname \input \newtheorem \declaretheorem \setcounter \numberwithin
\gls \Gls \newglossaryentry \newacronym \usepackage \vskip \ifthenelse \labelenumi \endinput {a}
{a} ² \alph
""".split()


def test_any_run_of_commands_is_read_or_clearly_refused():
    rng, read = random.Random(0), 0
    for _ in range(1000):
        source = "".join(rng.choices([*PIECES, " ", " ", "\n\n"], k=rng.randint(1, 25)))
        try:
            found = blocks(source)
        except InputError:
            continue
        read += 1
        assert all(0 <= m.start <= m.end <= len(b.text) for b in found for m in b.marks), source
    assert read > 500
