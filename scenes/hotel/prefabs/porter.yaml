material: fabric
color: "#8c2434"
pieces:
  - {<<: &dark {color: "#23232b"}, shape: cylinder, at: [-0.09, 0, 0.46], size: [0.16, 0.17, 0.88]}
  - {<<: *dark, shape: cylinder, at: [0.09, 0, 0.46], size: [0.16, 0.17, 0.88]}
  - {<<: *dark, shape: sphere, at: [-0.09, -0.05, 0.04], size: [0.12, 0.3, 0.11]}
  - {<<: *dark, shape: sphere, at: [0.09, -0.05, 0.04], size: [0.12, 0.3, 0.11]}
  - {shape: cylinder, at: [0, 0, 1.13], size: [0.38, 0.26, 0.66]}
  - {shape: sphere, at: [0, 0, 1.45], size: [0.52, 0.27, 0.17]}
  - {shape: cylinder, at: [-0.24, 0, 1.15], size: [0.1, 0.11, 0.6], rotate: [0, 0, 4]}
  - {shape: cylinder, at: [0.24, 0, 1.15], size: [0.1, 0.11, 0.6], rotate: [0, 0, -4]}
  - {<<: &pale {color: "#e8e2d8"}, shape: sphere, at: [-0.262, 0, 0.8], size: [0.07, 0.1, 0.15]}
  - {<<: *pale, shape: sphere, at: [0.262, 0, 0.8], size: [0.07, 0.1, 0.15]}
  - {shape: cylinder, at: [0, 0, 1.54], size: [0.13, 0.13, 0.07]}
  - {<<: *pale, shape: sphere, at: [0, -0.01, 1.67], size: [0.18, 0.2, 0.24]}
  - {<<: *pale, shape: sphere, at: [0, -0.108, 1.66], size: [0.028, 0.045, 0.06]}
  - {<<: &socket {shape: sphere, color: "#8e8890", size: [0.05, 0.02, 0.032]}, at: [-0.038, -0.094, 1.684]}
  - {<<: *socket, at: [0.038, -0.094, 1.684]}
  - {<<: *dark, shape: sphere, at: [-0.038, -0.099, 1.686], size: 0.02}
  - {<<: *dark, shape: sphere, at: [0.038, -0.099, 1.686], size: 0.02}
  - {<<: &moustache {shape: sphere, color: "#6c6864", size: [0.055, 0.024, 0.018]}, at: [-0.022, -0.1, 1.625], rotate: [-15, 0, -16]}
  - {<<: *moustache, at: [0.022, -0.1, 1.625], rotate: [15, 0, 16]}
  - {<<: *pale, shape: sphere, at: [-0.09, 0, 1.67], size: [0.02, 0.035, 0.055]}
  - {<<: *pale, shape: sphere, at: [0.09, 0, 1.67], size: [0.02, 0.035, 0.055]}
  - {shape: cylinder, at: [0, 0, 1.78], size: [0.21, 0.22, 0.09]}
  - {<<: *dark, shape: cylinder, at: [0, -0.06, 1.735], size: [0.2, 0.22, 0.015], rotate: [0, 10, 0]}
  - {<<: &button {shape: sphere, material: brass, size: 0.035}, at: [0, -0.13, 1.38]}
  - {<<: *button, at: [0, -0.13, 1.25]}
  - {<<: *button, at: [0, -0.13, 1.12]}
  - {<<: *button, at: [0, -0.13, 0.99]}
