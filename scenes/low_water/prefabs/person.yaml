# Stands on its `at`, and faces -Y. `hem` is the width of the coat or the skirt at the floor.
params: {coat: grey, hem: 0.55, hair: "#3a2c22", skin: "#e0b090", collar: "#ece6d8"}
kind: character
faces_player: true
pieces:
  - {shape: cone, at: [0, 0, 0.85], size: [$hem, $hem, 1.7], color: $coat}
  - {shape: cylinder, at: [0, 0, 1.1], size: [0.36, 0.26, 0.56], color: $coat}
  - {shape: sphere, at: [0, 0, 1.37], size: [0.48, 0.27, 0.2], color: $coat}
  - {shape: cylinder, at: [-0.23, 0, 1.1], size: [0.1, 0.1, 0.54], rotate: [0, 0, 5], color: $coat}
  - {shape: cylinder, at: [0.23, 0, 1.1], size: [0.1, 0.1, 0.54], rotate: [0, 0, -5], color: $coat}
  - {shape: sphere, at: [-0.255, 0, 0.8], size: [0.07, 0.08, 0.11], color: $skin}
  - {shape: sphere, at: [0.255, 0, 0.8], size: [0.07, 0.08, 0.11], color: $skin}
  - {shape: cylinder, at: [0, 0, 1.47], size: [0.15, 0.15, 0.05], color: $collar}
  - {shape: sphere, at: [0, 0, 1.61], size: [0.21, 0.22, 0.26], color: $skin}
  - {shape: sphere, at: [0, 0.025, 1.66], size: [0.235, 0.23, 0.23], color: $hair}
  - {shape: sphere, at: [0, -0.11, 1.6], size: [0.03, 0.04, 0.05], color: $skin}
  - {shape: sphere, at: [-0.042, -0.094, 1.625], size: [0.036, 0.02, 0.022], color: "#f2eee6"}
  - {shape: sphere, at: [0.042, -0.094, 1.625], size: [0.036, 0.02, 0.022], color: "#f2eee6"}
  - {shape: sphere, at: [-0.041, -0.099, 1.625], size: 0.017, color: "#2a2018"}
  - {shape: sphere, at: [0.041, -0.099, 1.625], size: 0.017, color: "#2a2018"}
  - {shape: sphere, at: [-0.043, -0.096, 1.648], size: [0.048, 0.014, 0.009], rotate: [-20, 0, -8], color: $hair}
  - {shape: sphere, at: [0.043, -0.096, 1.648], size: [0.048, 0.014, 0.009], rotate: [20, 0, 8], color: $hair}
  - {shape: sphere, at: [-0.105, -0.01, 1.6], size: [0.02, 0.035, 0.05], color: $skin}
  - {shape: sphere, at: [0.105, -0.01, 1.6], size: [0.02, 0.035, 0.05], color: $skin}
  - {shape: sphere, at: [0, -0.096, 1.552], size: [0.056, 0.016, 0.013], color: "#9a544c"}
