use: [flammable, breakable]
label: Crate
groups: crates
shape: box
size: 0.7
color: "#b8864e"
parts:
  top_band: {<<: &band {shape: box, size: [0.73, 0.73, 0.09], color: "#7a5230"}, at: [0, 0, 0.27]}
  low_band: {<<: *band, at: [0, 0, -0.27]}
