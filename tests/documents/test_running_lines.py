from defext_allennlp.documents.passages import split_passages


def test_a_sentence_goes_on_past_a_footer_and_a_head():
    bodies = ["A tarn is a lake that lies in the", "floor of a corrie."]
    text = "".join(
        f"Hill Notes    May\n\n{body}\n\nFell Club    [Page {number}]\n\f\n"
        for number, body in enumerate(bodies, 9)
    )
    [passage] = split_passages(text)
    assert passage.text == " ".join(bodies)
    start = passage.text.index("floor")
    assert text[slice(*passage.in_source(start, start + 5))] == "floor"


def test_titles_and_sentences_that_recur_are_kept():
    text = "\f".join(f"Article {n}\n\nWalk with care.\n\nThe toll is {n} pounds." for n in (1, 2))
    assert " ".join(passage.text for passage in split_passages(text)).split() == text.split()
