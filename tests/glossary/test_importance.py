import pytest

from defext_allennlp import Extractor

SENTENCES = {
    "tarn": "A {} is a small lake in a mountain hollow.",
    "col": "A {} is the lowest point of a ridge between two peaks.",
    "moraine": "A {} is a mound of rock that a glacier has left behind.",
    "crevasse": "A {} is a deep crack in a glacier.",
}


@pytest.mark.parametrize(
    "bold, chosen",
    [
        ([], SENTENCES),
        (["col"], SENTENCES),
        (["tarn", "col", "moraine"], ["tarn", "col", "moraine"]),
    ],
)
def test_an_author_who_sets_terms_in_bold_has_chosen_the_key_terms(tmp_path, bold, chosen):
    lines = (own.format(f"**{term}**" if term in bold else term) for term, own in SENTENCES.items())
    (tmp_path / "a.md").write_text("\n\n".join(lines))
    entries = Extractor.load(key_terms=True).extract_file(tmp_path / "a.md")
    assert [entry.term for entry in entries] == sorted(chosen)
