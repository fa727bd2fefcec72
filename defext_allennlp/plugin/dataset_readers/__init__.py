"""`Document`s to AllenNLP `Instance`s."""
