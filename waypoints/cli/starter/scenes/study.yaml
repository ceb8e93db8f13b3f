# Metres: X is right, Y is forward, Z is up. A shape's `at` is its centre; a waypoint's is on the floor.
ambient: "#a9a6a8"

objects:
  floor:      {shape: box, at: [0, 2, -0.05], size: [7, 8, 0.1], color: "#8a6644"}
  ceiling:    {shape: box, at: [0, 2, 3.05], size: [7, 8, 0.1], color: "#eee8dc"}
  left_wall:  {shape: box, at: [-3.5, 2, 1.5], size: [0.1, 8, 3], color: "#7f9c96"}
  right_wall: {shape: box, at: [3.5, 2, 1.5], size: [0.1, 8, 3], color: "#7f9c96"}
  far_wall:   {shape: box, at: [0, 6, 1.5], size: [7, 0.1, 3], color: "#7f9c96"}
  near_wall:  {shape: box, at: [0, -2, 1.5], size: [7, 0.1, 3], color: "#7f9c96"}
  rug:        {shape: cylinder, at: [0, 3.4, 0], size: [3, 3, 0.02], color: "#8c3b3b"}
  lamp:       {shape: sphere, at: [0, 3.4, 2.8], size: 0.4, color: "#fff1d0", glow: true, light: {range: 7}}
  table:      {shape: cylinder, at: [-2, 4.8, 0.45], size: [1, 1, 0.9], color: "#5b3d28"}
  key:        {shape: box, at: [-2, 4.7, 0.93], size: [0.25, 0.1, 0.05], color: "#f1c40f"}
  door:       {shape: box, at: [1.8, 5.92, 1.05], size: [1, 0.1, 2.1], color: "#6b4226"}

waypoints:
  middle:
    at: [0, 0, 0]
    facing: 0
    links: [table, door]

  table:
    at: [-1.6, 3, 0]
    facing: key
    machines:
      take_key:
        use: pickup
        with: {object: key, do: {say: "A small key. What does it open?"}}

  door:
    at: [1.6, 3.6, 0]
    facing: door
    machines:
      way_out:
        states:
          locked:
            enables: [door]
            on:
              door.clicked:
                - {if: "has('key')", to: open}
                - do: {say: "It is locked."}
              door.used(key): open
          open:
            do:
              - say: "The key turns."
              - wait: 1s
              - end: escaped
