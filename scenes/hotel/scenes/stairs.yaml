with: [lobby, corridor]
ambient: "#6c7080"
sky: "#14121a"
visual: ring

waypoints:
  foot:
    label: Foot of the stairs
    at: [3, 12.2, 0]
    facing: 0
    links: [{to: landing, at: [3, 15.6, 1.2]}]

  landing:
    at: [3, 17.6, 1.6]
    facing: 0
    links: [corridor/hall]

objects:
  floor:     {<<: &stone {shape: box, color: "#a09a90"}, at: [3, 12.5, -0.05], size: [3, 3, 0.1]}
  step_1:    {<<: *stone, at: [3, 13.8, 0.1], size: [3, 0.4, 0.2]}
  step_2:    {<<: *stone, at: [3, 14.2, 0.3], size: [3, 0.4, 0.2]}
  step_3:    {<<: *stone, at: [3, 14.6, 0.5], size: [3, 0.4, 0.2]}
  step_4:    {<<: *stone, at: [3, 15.0, 0.7], size: [3, 0.4, 0.2]}
  step_5:    {<<: *stone, at: [3, 15.4, 0.9], size: [3, 0.4, 0.2]}
  step_6:    {<<: *stone, at: [3, 15.8, 1.1], size: [3, 0.4, 0.2]}
  step_7:    {<<: *stone, at: [3, 16.2, 1.3], size: [3, 0.4, 0.2]}
  top:       {<<: *stone, at: [3, 17.7, 1.5], size: [3, 2.6, 0.2]}
  west_wall: {<<: &wall {shape: box, color: "#76849c"}, at: [1.5, 15.05, 2.3], size: [0.2, 7.9, 4.6]}
  east_wall: {<<: *wall, at: [4.5, 15.05, 2.3], size: [0.2, 7.9, 4.6]}
  over_door: {<<: *wall, at: [3, 11.1, 4.3], size: [3, 0.1, 0.6]}
  ceiling:   {shape: box, at: [3, 15, 4.65], size: [3, 8, 0.1], color: "#b8b8c0"}
  west_rail: {<<: &rail {shape: cylinder, color: "#d2a548", size: [0.06, 0.06, 3.8], rotate: [0, -63.4, 0]}, at: [1.7, 15, 1.75]}
  east_rail: {<<: *rail, at: [4.3, 15, 1.75]}
  lamp:      {shape: sphere, at: [3, 14.2, 4.45], size: 0.36, color: "#dfe9ff", glow: true, light: {color: "#c4d6ff", range: 7}}
