# yaml-language-server: $schema=../.schemas/scene.json
# Metres: X is right, Y is forward, Z is up. A shape's `at` is its centre; a waypoint's is on the floor.
ambient: "#8a8a94"

objects:
  room:
    use: room
    at: [0, 2.5, 0]
    with: {size: [7, 7, 3], walls: wallpaper, doors: {wall: north, at: 1.8}, windows: [west, {wall: north, at: -0.4}]}
  lamp: {use: ceiling_lamp, at: [0, 3.4, 3]}
  rug: {use: rug, at: [0, 3.4, 0]}
  table: {use: table, at: [-2, 4.9, 0]}
  key: {shape: box, material: brass, at: [-2, 4.7, 0.78], size: [0.25, 0.1, 0.04]}
  door: {use: door, locked: true, at: [1.8, 6.05, 0]}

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
              - fire: {target: door, input: unlock}
              - wait: 100ms
              - fire: {target: door, input: open}
              - wait: 900ms
              - end: escaped
