"""Draws text in any script.

- `fonts.py` opens a list of fonts, and chooses one for each letter.
- `shaping.py` splits a paragraph into runs, and has HarfBuzz turn each into glyphs.
- `layout.py` breaks paragraphs into lines, and puts each line's runs in reading order.
- `glyph_atlas.py` rasterises glyphs into textures, and `drawing.py` makes nodes of them.

The first three use no Panda3D. Lengths are in ems.
"""
