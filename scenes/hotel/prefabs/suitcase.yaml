material: fabric
color: "#9a6a40"
pieces:
  - {at: [0, 0, 0.11], size: [0.66, 0.44, 0.22]}
  - {at: [-0.19, 0, 0.11], size: [0.05, 0.455, 0.235], color: "#40281c"}
  - {at: [0.19, 0, 0.11], size: [0.05, 0.455, 0.235], color: "#40281c"}
  - {at: [0, -0.24, 0.12], size: [0.16, 0.04, 0.03], material: brass}
