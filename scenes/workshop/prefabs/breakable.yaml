# A new kind of thing, in data alone: a property, and an output of its own.
properties:
  strength: {start: 1, min: 0}
announces:
  smashed:
responds:
  damage:
    - set: self.strength -= event.amount
    - if: {condition: self.strength == 0, do: [announce: smashed, destroy: self]}
