# One key of the keypad. `typed` is only for the display: the lock itself is a `sequence`.
params: {digit: }
kind: button
groups: keys
label: $digit
shape: box
material: metal
size: [0.085, 0.03, 0.075]
text: {text: $digit, color: black}
on:
  self.pressed: [play: beep, set: typed = typed % 1000 * 10 + $digit]
