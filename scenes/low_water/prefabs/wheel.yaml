# One wheel of the safe's lock. Each click turns it on by one.
shape: box
size: [0.12, 0.05, 0.16]
material: brass
label: Wheel
properties: {digit: {start: 0, min: 0, max: 9}}
text: "{self.digit}"
groups: wheels
on:
  self.clicked: [set: self.digit = (self.digit + 1) % 10, play: click]
