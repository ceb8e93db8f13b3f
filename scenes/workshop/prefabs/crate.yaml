use: [flammable, breakable]
label: Crate
groups: crates
shape: box
size: 0.7
material: planks
parts:
  top_band: {<<: &band {shape: box, size: [0.73, 0.73, 0.09], material: wood}, at: [0, 0, 0.27]}
  low_band: {<<: *band, at: [0, 0, -0.27]}
