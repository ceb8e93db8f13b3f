"""What every game has, whatever its features: a loaded game, a world that plays it, and the loader."""
