"""The rules of play: a deterministic world of plain data. It never imports Panda3D."""
