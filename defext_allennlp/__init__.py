"""Definition extraction. Importing this package loads neither torch nor AllenNLP: see `plugin`."""
