# Only scenery. The puzzle is in shop.yaml.
objects:
  floor:      {shape: box, at: [0, 3, -0.05], size: [8, 8.2, 0.1], color: "#8d8478"}
  grass:      {shape: box, at: [0, 27, -0.06], size: [60, 40, 0.1], color: "#7fc05a", glow: true}
  ceiling:    {shape: box, at: [0, 3, 3.45], size: [8, 8.2, 0.1], color: "#b8a78e"}
  west_wall:  {<<: &wall {shape: box, color: "#8f9a9c"}, at: [-4, 3, 1.7], size: [0.2, 8, 3.4]}
  east_wall:  {<<: *wall, at: [4, 3, 1.7], size: [0.2, 8, 3.4]}
  south_wall: {<<: *wall, at: [0, -1, 1.7], size: [8, 0.2, 3.4]}
  north_west: {<<: *wall, at: [-2.3, 7, 1.7], size: [3.4, 0.2, 3.4]}
  north_east: {<<: *wall, at: [2.3, 7, 1.7], size: [3.4, 0.2, 3.4]}
  lintel:     {<<: *wall, at: [0, 7, 2.8], size: [1.2, 0.2, 1.2]}
  beam:       {<<: &wood {shape: box, color: "#6b4a30"}, at: [0, 4, 3.32], size: [8, 0.25, 0.16]}
  post:       {<<: *wood, at: [1.8, 2.3, 0.65], size: [0.26, 0.16, 1.3]}
  bench_top:  {<<: *wood, at: [-3.45, 4.5, 0.9], size: [0.9, 2.2, 0.08]}
  near_leg:   {<<: *wood, at: [-3.45, 3.55, 0.43], size: [0.8, 0.08, 0.86]}
  far_leg:    {<<: *wood, at: [-3.45, 5.45, 0.43], size: [0.8, 0.08, 0.86]}
  perch:      {<<: &metal {shape: cylinder, color: "#7d8794"}, at: [-0.9, 5.6, 0.67], size: [0.04, 0.04, 1.34]}
  perch_foot: {<<: *metal, at: [-0.9, 5.6, 0.02], size: [0.4, 0.4, 0.04]}
  pipe:       {<<: *metal, at: [1.9, 6.6, 3.02], size: [0.1, 0.1, 1.8], rotate: [0, 0, 90]}
  down_pipe:  {<<: *metal, at: [2.9, 6.86, 1.75], size: [0.06, 0.06, 0.9]}
