"""The ways to play: `panda`, `terminal` and `web`. The first and the last draw with the same `shaders`."""
