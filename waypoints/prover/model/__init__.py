"""A finite model of a game, learned by running the real engine one task at a time."""
