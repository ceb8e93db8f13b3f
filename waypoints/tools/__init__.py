"""What designers run on a game: checks, playthroughs, the dev window, maps, packing."""
