with: [corridor]
ambient: "#363c58"
sky: "#18203a"
panorama: art/night.jpg
sun: {color: "#9db8ff", strength: 1.3, heading: 105, height: 32}
ambience: {sound: rain, volume: 0.45}

waypoints:
  threshold:
    label: Room 304
    at: [-9.9, 10.3, 0]
    facing: 72
    links: [table, bedside]
    machines:
      dust: {use: remark, with: {line: "Thirty years, and there is no dust.", do: {hud: Look round her room}}}
  table:
    label: Writing table
    at: [-12.1, 9.6, 0]
    facing: note
    links: bedside
    enables: note
  bedside:
    at: [-10.5, 11.15, 0]
    facing: music_box
    machines:
      remembering:
        chapter: mara
        states:
          silent:
            enables: music_box
            on: {music_box.clicked: playing}
          playing:
            do:
              - play: {sound: waltz, at: music_box, loop: true}
              - shader: {object: music_box, input: glow, value: 0.8, over: 2s}
              - say: {text: "She used to hum this over the washing-up, and never knew she did.", for: 3s}
              - say: {who: The porter, text: "Shut your eyes, Miss. I can show you where it is."}
            choices:
              Shut your eyes: drifting
          drifting:
            locks_movement: true
            do: [fade: {to: out, over: 2s}, wait: 2s, stop: waltz, chapter: tobias]

objects:
  music_box: {shape: box, material: brass, at: [-10.75, 12.6, 0.69], size: [0.24, 0.16, 0.13], rotate: -15}
  note:
    shape: box
    color: "#fff6dc"
    at: [-13.7, 9.1, 0.765]
    size: [0.3, 0.22, 0.01]
    rotate: 12
    on:
      self.clicked:
        - play: paper
        - read:
            title: Never sent
            text: "Dear Anders,\n\nYou said you would write by the first, and I said I would wait until the tenth. The porter looks so sorry for me.\n\nI shall not tell you about the baby. I shall call her Mara."
  porter: {use: porter, at: [-13.6, 11.2, 0], rotate: 70, visible_if: state('porter') == 'in_room'}

  # Scenery.
  room:
    use: room
    at: [-11.7, 10.5, 0]
    with:
      size: [5, 5, 3]
      walls: wallpaper
      wall_color: "#93a8c4"
      trim_color: "#d8cdb8"
      doors: east
      windows: [{wall: west, at: -1.2, sill: 1}, {wall: west, at: 0.9, sill: 1}]
  rain: {at: [-16.2, 10.5, 5], particles: {like: rain, area: [3, 8, 0.5], velocity: [0, 0.4, -8]}}
  bed: {use: bed, color: "#b86a78", at: [-12.2, 11.92, 0]}
  nightstand: {use: cabinet, with: {width: 0.7, depth: 0.45, height: 0.6}, at: [-10.9, 12.7, 0]}
  bed_lamp: {use: lamp, at: [-11.1, 12.76, 0.62]}
  lake: {use: picture, with: {image: art/morning.jpg, width: 1.1, height: 0.7}, at: [-12.2, 12.96, 1.95]}
  table: {use: table, with: {width: 1.3, depth: 0.65}, at: [-13.78, 9.1, 0], rotate: 90}
  table_lamp: {use: lamp, with: {range: 4}, at: [-13.9, 8.6, 0.76]}
  chair: {use: chair, at: [-13, 8.6, 0], rotate: -120}
  wardrobe: {use: cabinet, with: {width: 1.3, height: 2}, at: [-11.2, 8.3, 0], rotate: 180}
  case: {use: suitcase, at: [-12.2, 11.3, 0.545], rotate: 20}
  rug: {use: rug, with: {width: 2.6, depth: 1.9}, color: "#c0a070", at: [-11.8, 9.8, 0]}
