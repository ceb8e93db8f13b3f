"""The ways to play: `panda`, `terminal` and `web`. `panda` and `web` draw with the same `shaders`."""
