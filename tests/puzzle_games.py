"""A room with one of each lock, for the tests of the engine, the presenter and the front ends."""

GAME = """
start: hall/a
variables: {tries: 0, heard: ""}
objectives: {escape: {text: Get out., known: true}, safe: Open the safe.}
clues: {year: {label: The photograph, text: "It says 1962."}}
items:
  watch:
    text: It has stopped.
    pieces: {shape: box, size: [1, 0.2, 1], color: red}
    details:
      engraving: {text: "1962", do: [learn: year, set: tries += 10]}
      stem: {side: top, text: A stem.}
endings: {won: }
"""

HALL = """
objects:
  pad:
    use: keypad
    at: [-0.6, 2, 1.6]
    code: 0962
    on:
      self.failed: {set: tries += 1}
      self.solved: [learn: safe, complete: safe]
      self.clicked: {say: Open.}
  wheels: {use: combination, at: [-0.2, 2, 1.6], marks: [Sun, Moon, Star], code: [Moon, Sun]}
  radio:
    use: dial
    at: [0.2, 2, 1.6]
    marks: 12
    on: {self.turned: {say: "Station {event.value}"}}
  computer: {use: password, at: [0.7, 2, 1.6], question: "Who?", code: [Old Marie, Мария]}
waypoints:
  a:
    enables: [pad, wheels, radio, computer]
    links: b
    machines: {m: {states: {s: {do: {give: watch}}}}}
  b: {at: [0, -3, 0]}
"""
