"""What an editor decided about each term: the file, saving to it, and its effect on a glossary."""
