material: wood
pieces:
  - {at: [0, 0.1, 0.95], size: [1, 0.3, 1.9]}
  - {at: [0, -0.15, 0.78], size: [1.04, 0.5, 0.08]}
  - {at: [0, -0.05, 1.38], size: [0.86, 0.02, 0.84], color: "#22222a"}
  - {shape: sphere, at: [-0.3, -0.06, 1.65], size: 0.05, material: brass}
  - {shape: sphere, at: [-0.1, -0.06, 1.65], size: 0.05, material: brass}
  - {shape: sphere, at: [0.1, -0.06, 1.65], size: 0.05, material: brass}
  - {shape: sphere, at: [0.3, -0.06, 1.65], size: 0.05, color: "#ffb040", glow: true}
  - {shape: sphere, at: [-0.3, -0.06, 1.4], size: 0.05, material: brass}
  - {shape: sphere, at: [-0.1, -0.06, 1.4], size: 0.05, material: brass}
  - {shape: sphere, at: [0.1, -0.06, 1.4], size: 0.05, material: brass}
  - {shape: sphere, at: [0.3, -0.06, 1.4], size: 0.05, material: brass}
  - {shape: sphere, at: [-0.3, -0.06, 1.15], size: 0.05, material: brass}
  - {shape: sphere, at: [-0.1, -0.06, 1.15], size: 0.05, material: brass}
  - {shape: sphere, at: [0.1, -0.06, 1.15], size: 0.05, material: brass}
  - {shape: sphere, at: [0.3, -0.06, 1.15], size: 0.05, material: brass}
  - {shape: cylinder, at: [-0.1, -0.17, 0.98], size: [0.015, 0.015, 0.42], rotate: [0, -30, 0], color: red}
