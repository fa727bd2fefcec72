"""AllenNLP metrics over `evaluation.scoring`."""
