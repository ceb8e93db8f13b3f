"""Subtitles, choices, items and menus. They are geometry, so one pointer serves a window and a headset."""
