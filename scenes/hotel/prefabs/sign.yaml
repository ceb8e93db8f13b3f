params: {text: , size: [1, 0.04, 0.18]}
shape: box
size: $size
color: "#26222a"
text: {text: $text, color: "#f5d78e"}
