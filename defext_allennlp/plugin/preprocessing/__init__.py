"""What only AllenNLP's models need: parses, word vectors and pretrained files."""
