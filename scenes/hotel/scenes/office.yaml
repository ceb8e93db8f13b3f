with: [lobby]
ambient: "#363a4c"
sky: "#18203a"
panorama: art/night.jpg
sun: {color: "#9db8ff", strength: 1.1, heading: 105, height: 32}
ambience: {sound: rain, volume: 0.25}

waypoints:
  inside:
    label: Office
    at: [-3.4, 12.6, 0]
    facing: 0
    links: [desk, switchboard, {to: cellar/steps, at: [-2.6, 16.8, 0]}]
  desk:
    at: [-3.8, 14.3, 0]
    facing: log
    links: switchboard
    enables: log
    machines:
      pins: {use: pickup, chapter: tobias, with: {object: magnet}}
  switchboard:
    at: [-3.25, 15.3, 0]
    facing: board
    machines:
      night_call:
        chapter: tobias
        states:
          ringing:
            enables: board
            locks_movement: true
            do:
              - unload: corridor
              - fire: {target: lift/gate, input: close}
              - hud: Answer the switchboard
              - play: {sound: phone, at: board, loop: true}
              - fade: {to: in, over: 2s}
              - say: "1961, ten past three. You are Tobias Rook, and 304 is calling again."
            exit: {stop: phone}
            on: {board.clicked: talking}
          talking:
            locks_movement: true
            do: {say: {who: Elsa, text: "Mr Rook? If nothing has come, I shall take the 5:10 and stop being a fool.", for: 3s}}
            choices:
              Nothing has come, Miss Lind.:
                do: {say: {who: Elsa, text: "No. You would have told me. You have been so kind."}}
                to: ashamed
              Let me look once more.:
                do: {say: {who: Elsa, text: "Would you? I don't know what I should have done without you."}}
                to: ashamed
          ashamed:
            do:
              - say: "It is in the cellar, in the lost property cage, where you put it."
              - hud: Fetch the letter from the cellar

objects:
  board: {use: switchboard, label: Switchboard, at: [-4.6, 16.1, 0], rotate: 70}
  magnet: {shape: cylinder, color: "#d03030", at: [-2.3, 14.75, 0.79], size: [0.12, 0.12, 0.06], chapter: tobias}
  log:
    label: Night log
    shape: box
    color: "#efe6cf"
    at: [-2.3, 14.2, 0.78]
    size: [0.3, 0.44, 0.04]
    rotate: 8
    on:
      self.clicked:
        - play: paper
        - read:
            title: Night log, 1961
            text: "2 Oct. Letter for 304. Will take it up.\n3 Oct. She wished me good night.\n7 Oct. If it comes, she will go to him.\n10 Oct. Lift out of order. Dropped the pass key down the drain by the boiler."

  # Scenery.
  room:
    use: room
    at: [-3.4, 14.7, 0]
    with: {size: [3.2, 5, 3], wall_color: "#cdb98c", panelling: 1.1, doors: [south, {wall: north, at: 0.8}], windows: {wall: west, at: -0.6, sill: 1.1}}
  stairwell: {use: room, with: {size: [1.2, 1.6, 2.3], walls: brick, floor: concrete, without: south}, at: [-2.6, 18.2, 0]}
  cellar_sign: {use: sign, with: {text: CELLAR}, at: [-2.6, 17.17, 2.42]}
  desk: {use: table, with: {width: 1.5, depth: 0.7}, at: [-2.2, 14.3, 0], rotate: 90}
  desk_lamp: {use: lamp, with: {range: 4}, at: [-2.05, 13.75, 0.76]}
  sunset: {use: picture, with: {image: art/dusk.jpg}, at: [-1.84, 14.4, 1.8], rotate: -90}
  files: {use: bookcase, with: {width: 0.9}, at: [-3.8, 17, 0]}
  rug: {use: rug, with: {width: 1.5, depth: 3}, color: "#4d6b52", at: [-3.4, 14.5, 0]}
  lamp: {use: ceiling_lamp, with: {range: 4.5, drop: 0.35, strength: 0.4}, at: [-3.3, 15.4, 3]}
