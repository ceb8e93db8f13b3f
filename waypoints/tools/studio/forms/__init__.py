"""Turns what is written into the data of a form, and back.

A form has everything in its long form, whatever shorthand the author used. `shapes.py` converts between the
two, `building.py` makes the shapes from the models that read a game, and `completion.py` offers names.
"""
