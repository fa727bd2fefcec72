"""Files as people have them, to plain text in passages."""
