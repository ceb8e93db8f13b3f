"""The reference page and the JSON schemas, both generated from the models that read a game's files."""
