"""Adds reloading and the console to the window or the headset, for `play --dev`."""
