"""Real plays, on the plain engine: they confirm what the model suggests."""
