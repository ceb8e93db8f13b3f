"""Playthroughs as pictures, films and replays."""
