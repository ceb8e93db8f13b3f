with: [stairs]
ambient: "#706870"
sky: "#14121a"

waypoints:
  hall:
    label: Third floor
    at: [3, 22, 1.6]
    facing: 0
    links: [room_304]

  room_304:
    at: [3, 26.2, 1.6]
    facing: 0
    machines:
      delivery:
        states:
          outside:
            enables: [door]
            on:
              door.clicked: asked
              door.used(letter): asked
          asked:
            locks_movement: true
            do:
              - say: {who: A voice within, text: "Is that the post? I have waited so very long.", for: 1.5s}
            choices:
              Slide the letter under the door:
                do: [take: letter, end: delivered]
              Open the letter yourself:
                do: [end: opened]
              Say nothing, and step back: outside

objects:
  floor:       {shape: box, at: [3, 24, 1.55], size: [3, 10, 0.1], color: "#7d5a3c"}
  runner:      {shape: box, at: [3, 24, 1.6], size: [1.4, 10, 0.03], color: "#2f5a6e"}
  ceiling:     {shape: box, at: [3, 24, 4.65], size: [3, 10, 0.1], color: "#cbbfa6"}
  west_wall:   {<<: &wall {shape: box, color: "#a8766a"}, at: [1.5, 24, 3.1], size: [0.2, 10, 3]}
  east_wall:   {<<: *wall, at: [4.5, 24, 3.1], size: [0.2, 10, 3]}
  end_wall:    {<<: *wall, at: [3, 29.1, 3.1], size: [3, 0.2, 3]}
  west_panels: {<<: &wood {shape: box, color: "#6b4228"}, at: [1.62, 24, 2.05], size: [0.05, 10, 0.9]}
  east_panels: {<<: *wood, at: [4.38, 24, 2.05], size: [0.05, 10, 0.9]}
  door_301:    {<<: &door {shape: box, color: "#3c5a52", size: [0.1, 1, 2.15]}, at: [1.63, 21, 2.68]}
  door_302:    {<<: *door, at: [4.37, 23.4, 2.68]}
  door_303:    {<<: *door, at: [1.63, 25.6, 2.68]}
  frame:       {<<: *wood, at: [3, 29, 2.75], size: [1.25, 0.08, 2.3]}
  door:        {<<: *door, at: [3, 28.96, 2.7], rotate: 90, label: Room 304}
  knob:        {shape: sphere, at: [2.62, 28.87, 2.62], size: 0.09, color: "#f0c04c"}
  door_gap:    {shape: box, at: [3, 28.9, 1.62], size: [1, 0.04, 0.03], color: "#ffd080", glow: true}
  lamp_1:      {<<: &lamp {shape: sphere, size: 0.3, color: "#ffe2b0", glow: true, light: {range: 5.5}}, at: [3, 22, 4.5]}
  lamp_2:      {<<: *lamp, at: [3, 27, 4.5]}

  porter:      {<<: &porter {groups: porter_above, visible: false, color: "#7c2230"}, shape: cylinder, at: [3.98, 28.4, 2.32], size: [0.5, 0.34, 1.44]}
  shoulders:   {<<: *porter, shape: sphere, at: [3.98, 28.4, 3.03], size: [0.56, 0.36, 0.24]}
  head:        {<<: *porter, shape: sphere, at: [3.98, 28.4, 3.26], size: [0.22, 0.22, 0.27], color: "#e3c7ab"}
  cap:         {<<: *porter, shape: cylinder, at: [3.98, 28.4, 3.39], size: [0.24, 0.24, 0.1]}
