label: Telephone
material: metal
color: "#2c2c34"
pieces:
  - {at: [0, 0, 0.04], size: [0.22, 0.2, 0.08]}
  - {shape: cone, at: [0, 0, 0.14], size: [0.22, 0.2, 0.14]}
  - {shape: cylinder, at: [0, -0.075, 0.11], size: [0.11, 0.11, 0.02], rotate: [0, 50, 0], material: brass}
  - {shape: cylinder, at: [0, 0, 0.21], size: [0.04, 0.04, 0.24], rotate: [0, 0, 90]}
  - {shape: sphere, at: [-0.13, 0, 0.19], size: 0.08}
  - {shape: sphere, at: [0.13, 0, 0.19], size: 0.08}
