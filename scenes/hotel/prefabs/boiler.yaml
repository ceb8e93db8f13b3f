material: metal
color: "#50565e"
light: {color: "#ff8a40", range: 4, flicker: 0.45, at: [0, -0.85, 0.6]}
particles: {like: smoke, at: [0.3, -0.45, 1.95], size: 0.12, color: "#d8dce0", life: 2500ms, velocity: [0.1, -0.1, 0.3]}
pieces:
  - {shape: cylinder, at: [0, 0, 0.9], size: [1.3, 1.3, 1.8]}
  - {shape: sphere, at: [0, 0, 1.8], size: [1.3, 1.3, 0.6]}
  - {shape: cylinder, at: [0, 0, 2.45], size: [0.3, 0.3, 0.9]}
  - {shape: cylinder, at: [0, 0, 1.1], size: [1.34, 1.34, 0.07], material: brass}
  - {shape: cylinder, at: [0, 0, 1.75], size: [1.34, 1.34, 0.07], material: brass}
  - {at: [0, -0.6, 0.55], size: [0.6, 0.14, 0.46]}
  - {at: [-0.16, -0.67, 0.55], size: &slot [0.09, 0.02, 0.28], color: "#ff8a30", glow: true}
  - {at: [0, -0.67, 0.55], size: *slot, color: "#ff8a30", glow: true}
  - {at: [0.16, -0.67, 0.55], size: *slot, color: "#ff8a30", glow: true}
  - {shape: cylinder, at: [0, -0.65, 1.42], size: [0.22, 0.22, 0.06], rotate: [0, 90, 0], color: "#f0e8d0"}
