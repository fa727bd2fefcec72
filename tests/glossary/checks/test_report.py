from defext_allennlp.glossary.checks.finding import Finding
from defext_allennlp.glossary.checks.report import text_line


def test_without_lines_the_page_and_clause_say_where():
    finding = Finding(
        rule="unused", term="a", source="b.pdf", span=(0, 1), message="M\x1b.", page=3, clause="1.9"
    )
    assert text_line(finding) == "b.pdf, page 3, clause 1.9: unused: M ."
