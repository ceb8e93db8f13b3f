with: [room, lift]
ambient: "#302e44"
sky: "#18203a"
panorama: art/night.jpg
sun: {color: "#9db8ff", strength: 1.1, heading: 105, height: 32}
fog: {distance: 30, color: "#2a2026"}
ambience: {sound: rain, volume: 0.2}

waypoints:
  landing:
    label: Third floor
    at: [0, 10.5, 0]
    facing: 90
    links: [middle, fire_door]
  fire_door:
    label: By the stairs
    chapter: tobias
    at: [3, 10.4, 0]
    facing: 90
    links: {to: stairs/top, at: [3.4, 11.7, 0]}
  middle:
    label: Corridor
    at: [-3.6, 10.5, 0]
    facing: 90
    links: outside
  outside:
    label: Room 304
    at: [-6.4, 10.5, 0]
    facing: 88
    machines:
      way_in:
        chapter: mara
        states:
          locked:
            enables: door
            on:
              door.used(key): open
              door.clicked:
                - {if: "has('key')", to: open}
                - do: {say: "Locked. Her key should be in her mailbox, down in the lobby."}
          open:
            do: [take: key, fire: {target: door, input: unlock}, fire: {target: door, input: open, after: 100ms}]
      delivery:
        chapter: tobias
        states:
          waiting:
            enables: her_door
            on:
              her_door.used(letter): listening
              her_door.clicked:
                - {if: "has('letter')", to: listening}
                - do: {say: "Not with empty hands. Not again."}
          listening:
            locks_movement: true
            do: {say: {text: "Behind the music, you hear the catches of a suitcase.", for: 3s}}
            choices:
              Slide the letter under the door: {do: [play: paper, end: delivered]}
              Put it back in your pocket: {do: [end: kept]}
              Not yet: waiting

objects:
  door: {use: door, chapter: mara, label: Room 304, locked: true, at: [-9.1, 10.5, 0], rotate: 90, joins: [outside, room/threshold], on: {self.opened: {play: creak}}}
  her_door: {use: door, chapter: tobias, label: Room 304, locked: true, at: [-9.1, 10.5, 0], rotate: 90, sound: {sound: waltz, volume: 0.6}}
  porter_far: {use: porter, at: [-6, 9.5, 0], rotate: 90, visible_if: state('porter') == 'far_off'}
  porter_near: {use: porter, at: [-8.45, 11.5, 0], rotate: 60, visible_if: state('porter') == 'at_304'}

  # Scenery.
  hall:
    use: room
    at: [-2, 10.5, 0]
    with:
      size: [14, 3, 3]
      walls: wallpaper
      wall_color: "#c08878"
      panelling: 1.1
      doors: [west, {wall: north, at: 2, width: 1.2}, {wall: north, at: 5.4}, {wall: north, at: -3}, {wall: south, at: 0}, {wall: south, at: -4.6}]
      windows: {wall: east, sill: 1.1}
  stair_door: {use: door, color: "#b04a3c", at: [3.4, 12.05, 0]}
  door_301: {use: door, at: [-2, 8.95, 0], rotate: 180}
  door_302: {use: door, at: [-5, 12.05, 0]}
  door_303: {use: door, at: [-6.6, 8.95, 0], rotate: 180}
  number: {use: sign, with: {text: "304", size: [0.45, 0.04, 0.2]}, at: [-8.97, 10.5, 2.42], rotate: 90}
  runner: {use: rug, with: {width: 1.5, depth: 13.4}, color: "#35607a", at: [-2, 10.5, 0], rotate: 90}
  side_table: {use: table, with: {width: 1, depth: 0.4}, at: [-2.6, 11.72, 0]}
  side_lamp: {use: lamp, with: {range: 3.5}, at: [-2.6, 11.72, 0.76]}
  lake: {use: picture, with: {image: art/morning.jpg}, at: [-4.4, 9.04, 1.8], rotate: 180}
  sunset: {use: picture, with: {image: art/dusk.jpg}, at: [-2.6, 11.96, 1.95]}
  palm: {use: plant, at: [-8.5, 9.45, 0]}
  lamp_1: {use: ceiling_lamp, with: {drop: 0.3, range: 4.5, strength: 0.6}, at: [1.6, 10.5, 3]}
  lamp_2: {use: ceiling_lamp, with: {drop: 0.3, range: 4, strength: 0.25}, at: [-3, 10.5, 3]}
  lamp_3: {use: ceiling_lamp, with: {drop: 0.3, range: 4.2, strength: 0.6, flicker: 0.45}, at: [-7, 10.5, 3]}
