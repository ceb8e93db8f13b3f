"""Shows playthroughs as screenshots, films and replays."""
