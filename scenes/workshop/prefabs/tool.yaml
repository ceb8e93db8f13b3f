# Click it to take it.
params: {item: , head: [0.14, 0.26, 0.14]}
label: $item
groups: tools
shape: box
size: [0.55, 0.06, 0.06]
color: "#d9b27a"
parts:
  head: {shape: box, at: [0.27, 0, 0.04], size: $head, color: "#8d97a3"}
on:
  self.clicked: [give: $item, destroy: self]
