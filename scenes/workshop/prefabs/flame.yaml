params: {size: [0.5, 0.5, 0.9]}
shape: cone
size: $size
color: "#ff7a1e"
glow: true
light: {color: "#ff9a50", range: 3.5}
