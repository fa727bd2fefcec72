"""The data model, errors and safe writes. Imports nothing else of the package."""
