material: metal
color: "#70767e"
size: [1, 0.04, 2.1]
pieces:
  - {at: [0, 0, 0.08], size: [1, 0.04, 0.05]}
  - {at: [0, 0, 1.3], size: [1, 0.04, 0.05]}
  - {at: [0, 0, 2.1], size: [1, 0.04, 0.05]}
  - {shape: cylinder, at: [-0.48, 0, 1.05], size: [0.025, 0.025, 2.1]}
  - {shape: cylinder, at: [-0.29, 0, 1.05], size: [0.025, 0.025, 2.1]}
  - {shape: cylinder, at: [-0.1, 0, 1.05], size: [0.025, 0.025, 2.1]}
  - {shape: cylinder, at: [0.1, 0, 1.05], size: [0.025, 0.025, 2.1]}
  - {shape: cylinder, at: [0.29, 0, 1.05], size: [0.025, 0.025, 2.1]}
  - {shape: cylinder, at: [0.48, 0, 1.05], size: [0.025, 0.025, 2.1]}
