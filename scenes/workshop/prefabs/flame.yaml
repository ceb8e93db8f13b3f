size: [0.5, 0.5, 0.9]
light: {color: "#ff9a50", range: 3.5, flicker: 0.4}
particles:
  - {like: fire, at: [0, 0, -0.15], area: [0.6, 0.6, 0.15], size: 0.36, velocity: [0, 0, 1], count: 90}
  - {like: smoke, at: [0, 0, 0.5], life: 3s}
