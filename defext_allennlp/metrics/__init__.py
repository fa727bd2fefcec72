"""AllenNLP metrics over `core.scoring`."""
