"""What finds terms and their definitions in a text."""
