"""Generates the reference page and the JSON schemas, from the same models that read a game's files."""
