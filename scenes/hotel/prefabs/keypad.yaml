shape: box
material: metal
color: "#4a4e58"
size: [0.38, 0.06, 0.58]
parts:
  display: {shape: box, color: "#0c1810", at: [0, -0.03, 0.2], size: [0.3, 0.02, 0.1], text: {text: "{typed:04}", color: "#7dffa8"}}
  1: {use: key, with: {digit: 1}, at: [-0.105, -0.04, 0.075]}
  2: {use: key, with: {digit: 2}, at: [0, -0.04, 0.075]}
  3: {use: key, with: {digit: 3}, at: [0.105, -0.04, 0.075]}
  4: {use: key, with: {digit: 4}, at: [-0.105, -0.04, -0.02]}
  5: {use: key, with: {digit: 5}, at: [0, -0.04, -0.02]}
  6: {use: key, with: {digit: 6}, at: [0.105, -0.04, -0.02]}
  7: {use: key, with: {digit: 7}, at: [-0.105, -0.04, -0.115]}
  8: {use: key, with: {digit: 8}, at: [0, -0.04, -0.115]}
  9: {use: key, with: {digit: 9}, at: [0.105, -0.04, -0.115]}
  0: {use: key, with: {digit: 0}, at: [0, -0.04, -0.21]}
