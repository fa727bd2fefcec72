"""Whether one chapter gives one glossary in every type of file. It needs pandoc and Chromium."""

import html
import shutil
import subprocess
import textwrap
from pathlib import Path

from playwright.sync_api import sync_playwright

from defext_allennlp import Entry, Extractor
from defext_allennlp.documents.paragraphs import looks_like_heading
from tools.bundling.corpus import corpus_files, marked
from tools.bundling.scoring import Counts, words


def _write_files(text: str, folder: Path) -> list[Path]:
    lines = [line for line in text.splitlines() if line.strip()]
    (folder / "chapter.txt").write_text("\n\n".join(map(textwrap.fill, lines)), "utf-8")
    page = folder / "chapter.html"
    tags = ("h2" if looks_like_heading(line) else "p" for line in lines)
    body = (f"<{tag}>{html.escape(line)}</{tag}>" for tag, line in zip(tags, lines, strict=True))
    page.write_text("<meta charset=utf-8><title>A Chapter</title>" + "\n".join(body), "utf-8")
    for suffix, writer in {".md": "gfm", ".docx": "docx", ".epub": "epub"}.items():
        subprocess.run(["pandoc", page, "-t", writer, "-o", page.with_suffix(suffix)], check=True)
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tab.goto(page.as_uri())
        margin = dict.fromkeys(("top", "bottom", "left", "right"), "2cm")
        tab.pdf(path=page.with_suffix(".pdf"), display_header_footer=True, margin=margin)
    return sorted(folder.glob("chapter.*"))


def formats(folder: Path) -> dict:
    """F1 of each type's (term, definition) pairs against the plain text's, on a chapter a book."""
    extractor = Extractor.load()
    counts: dict[str, list[Counts]] = {}
    for book in corpus_files("dev/textbooks"):
        text = marked(f"dev/{book}")[0]["text"]
        wanted = _wordings(extractor.extract(text))
        for file in _write_files(text, folder):
            own = _wordings(extractor.extract_file(file))
            counts.setdefault(file.suffix, []).append(
                Counts(len(own & wanted), len(wanted), len(own))
            )
    return {suffix: Counts.pooled(own).figures()["f1"] for suffix, own in counts.items()}


def _wordings(entries: list[Entry]) -> set[tuple[str, ...]]:
    return {tuple(words(f"{entry.term} {entry.definition}")) for entry in entries}
