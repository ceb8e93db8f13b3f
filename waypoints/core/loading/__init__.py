"""Reads a game's folder, and has each feature check and build its part. Start with `pipeline.py`."""
