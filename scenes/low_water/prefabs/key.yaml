# One key of the teleprinter.
params: {letter: }
shape: box
color: "#1c1c20"
size: [0.1, 0.04, 0.1]
rotate: 180
text: $letter
label: $letter
groups: keys
