# Only scenery. The puzzle is in shop.yaml.
objects:
  room: {use: room, at: [0, 2.95, 0], with: {size: [7.8, 7.9, 3.4], floor: concrete, walls: brick, wall_color: "#aeb4b4", doors: {wall: north, width: 1.2, height: 2.2}}}
  grass:      {shape: box, material: fabric, color: "#6fae50", at: [0, 27, -0.06], size: [60, 40, 0.1]}
  beam:       {<<: &wood {shape: box, material: wood}, at: [0, 4, 3.32], size: [7.8, 0.25, 0.16]}
  post:       {<<: *wood, at: [1.8, 2.3, 0.65], size: [0.26, 0.16, 1.3]}
  bench:      {use: table, with: {width: 2.2, depth: 0.85, height: 0.94}, at: [-3.42, 4.5, 0], rotate: 90}
  perch:      {<<: &metal {shape: cylinder, material: metal}, at: [-0.9, 5.6, 0.67], size: [0.04, 0.04, 1.34]}
  perch_foot: {<<: *metal, at: [-0.9, 5.6, 0.02], size: [0.4, 0.4, 0.04]}
  pipe:       {<<: *metal, at: [1.9, 6.6, 3.02], size: [0.1, 0.1, 1.8], rotate: [0, 0, 90]}
  down_pipe:  {<<: *metal, at: [2.9, 6.86, 1.75], size: [0.06, 0.06, 0.9]}
