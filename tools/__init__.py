"""For developers, and not installed: building the bundled model, and measuring."""
