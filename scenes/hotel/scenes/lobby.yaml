with: [office, lift, stairs]
ambient: "#333a52"
sky: "#18203a"
panorama: art/night.jpg
sun: {color: "#9db8ff", strength: 1.5, heading: 105, height: 32}
fog: {distance: 34, color: "#141a2c"}
ambience: {sound: rain, volume: 0.5}

waypoints:
  entrance:
    at: [0, 1.2, 0]
    facing: 0
    links: [middle, lounge]
    machines:
      arrival:
        chapter: mara
        starts: on_arrival
        states:
          wet:
            do:
              - give: card
              - hud: Ask at reception
              - say: "1991. Your mother is a year dead, and today a hotel wrote to her."
  middle:
    at: [0, 4.7, 0]
    links: [desk, post, lounge, office_door, lift_door, stair_door]
  lounge:
    at: [-2.2, 6.4, 0]
    facing: 62
    enables: plaque
  post:
    label: Mailboxes
    at: [2.7, 3.3, 0]
    facing: mailbox
    links: desk
    machines:
      mail:
        chapter: mara
        states:
          shut: {enables: mailbox, on: {mailbox.clicked: open}}
          open:
            do:
              - play: {sound: creak, at: mailbox}
              - move: {object: mailbox, by: [-0.1, 0, -0.1], rotate: [0, 80, 0], over: 600ms}
              - give: key
              - say: "No letter. Only the key to her room, and it is warm."
      parcel: {use: pickup, chapter: tobias, with: {object: twine, do: {say: "The post office will not miss a yard of twine."}}}
  desk:
    label: Reception
    at: [1.85, 7.2, 0]
    facing: -80
    visual: {use: figure, pose: reach, color: "#f0d8a8"}
    machines:
      call:
        chapter: mara
        states:
          quiet:
            enables: bell
            on: {bell.clicked: {do: [play: {sound: bell, at: bell}, say: "The porter does not stir."], to: ringing}}
          ringing:
            do: [wait: 1500ms, play: {sound: phone, at: phone, loop: true}, hud: Answer the telephone]
            enables: phone
            exit: {stop: phone}
            on: {phone.clicked: talking}
          talking:
            locks_movement: true
            do: {say: {who: A voice, text: "Night desk. You have her walk, you know.", for: 2s}}
            choices:
              Who is this?:
                do: {say: {who: A voice, text: "You are looking at him. I only get about when nobody is."}}
              What are you holding for her?:
                do: {say: {who: A voice, text: "A letter. I have been holding it since 1961."}}
              Where do I find it?: over
          over:
            do:
              - say: {who: A voice, text: "See her room first. The key is in her box, but the lift wants power."}
              - say: {who: A voice, text: "The fuses are below my office. The code is the year we opened."}
              - hud: Get the lift working
  office_door:
    at: [-2.7, 10.5, 0]
    facing: 4
    machines:
      lock:
        use: sequence
        with:
          order: [keypad_1, keypad_9, keypad_2, keypad_7]
          others: keys
          do: {fire: {target: office_door, input: open}}
  lift_door:
    label: Lift
    at: [0, 8.6, 0]
    facing: 0
    enables: call_button
  stair_door:
    label: Emergency stairs
    at: [2.2, 10.1, 0]
    facing: stair_door
    machines:
      way_up:
        states:
          locked:
            enables: stair_door
            on:
              stair_door.used(pass_key): open
              stair_door.clicked:
                - {if: "has('pass_key')", to: open}
                - do: {say: "It opens only from the other side, or with the pass key."}
          open:
            do: [fire: {target: stair_door, input: unlock}, fire: {target: stair_door, input: open, after: 100ms}]

objects:
  porter: {use: porter, at: [4.1, 7.3, 0], rotate: -90, visible_if: state('porter') == 'at_desk'}
  bell: {shape: sphere, material: brass, at: [3.05, 6.9, 1.08], size: 0.16}
  phone: {use: telephone, at: [3.15, 8, 1.08], rotate: -90}
  mailbox: {shape: box, material: brass, at: [4.74, 3.3, 1.5], size: [0.42, 0.03, 0.26], rotate: -90, text: {text: "304", color: black}}
  twine: {shape: sphere, material: fabric, color: "#e0c890", at: [4.55, 3.75, 1], size: 0.16, chapter: tobias}
  plaque:
    shape: box
    material: brass
    at: [-4.95, 8.3, 1.75]
    size: [0.9, 0.04, 0.55]
    rotate: 90
    text: {text: "HOTEL MERIDIAN\nopened 1927", color: black}
    on: {self.clicked: {read: {title: The plaque, text: "Opened on the first of May, 1927, that no traveller should want for a bed, nor any letter for its reader."}}}
  keypad: {use: keypad, at: [-2.45, 11.94, 1.45]}
  call_button: {kind: button, shape: box, color: "#ffb060", glow: true, at: [0.92, 11.96, 1.35], size: [0.11, 0.07, 0.11]}
  office_door: {use: door, at: [-3.4, 12.1, 0], joins: [office_door, office/inside], on: {self.opened: {play: creak}}}
  stair_door: {use: door, color: "#b04a3c", locked: true, at: [3.4, 12.1, 0], joins: [stair_door, stairs/foot], on: {self.opened: {play: creak}}}

  # Scenery.
  room:
    use: room
    at: [0, 6, 0]
    with:
      size: [10, 12, 4]
      floor: marble
      walls: wallpaper
      panelling: 1.1
      doors: [{wall: north, at: -3.4}, {wall: north, width: 1.2}, {wall: north, at: 3.4}, {wall: south, width: 2, height: 2.6}]
      windows:
        - {wall: west, at: -3.6, width: 1.6, height: 2.2, sill: 1.1}
        - {wall: west, at: -0.4, width: 1.6, height: 2.2, sill: 1.1}
        - {wall: south, at: -3, width: 1.6, height: 2.2, sill: 1.1}
        - {wall: south, at: 3, width: 1.6, height: 2.2, sill: 1.1}
  rain_west: {at: [-7.2, 4, 5], particles: {like: rain, area: [3, 9, 0.5], velocity: [0, 0.4, -8]}}
  rain_south: {at: [0, -2, 5], particles: {like: rain, area: [11, 3, 0.5]}}
  dust: {at: [-3, 4.5, 1.6], particles: dust}
  front_left: {use: door, with: {height: 2.6}, at: [-0.5, -0.05, 0]}
  front_right: {use: door, with: {height: 2.6}, at: [0.5, -0.05, 0], rotate: 180}
  name: {use: sign, with: {text: HOTEL MERIDIAN, size: [3.4, 0.05, 0.5]}, at: [0, 11.97, 3.1]}
  office_sign: {use: sign, with: {text: NIGHT PORTER}, at: [-3.4, 11.97, 2.42]}
  exit_sign: {use: sign, with: {text: EMERGENCY STAIRS}, color: "#1d7a48", glow: true, at: [3.4, 11.97, 2.42], light: {color: "#9fe0b8", range: 4, strength: 0.6, at: [0, -0.7, 0]}}
  chandelier: {use: ceiling_lamp, with: {arms: 6, drop: 0.9, range: 7, strength: 0.4}, at: [0, 7.4, 4]}
  porch_lamp: {use: ceiling_lamp, with: {range: 5, strength: 0.15}, at: [1.8, 2.6, 4]}
  north_lamp: {use: ceiling_lamp, with: {range: 4.5, drop: 0.8, strength: 0.4, flicker: 0.35}, at: [-2.2, 10.4, 4]}
  runner: {use: rug, with: {width: 2, depth: 11}, at: [0, 6, 0]}
  counter: {use: cabinet, with: {width: 3.4, depth: 0.7, height: 1.05}, at: [3.25, 7.3, 0], rotate: -90}
  desk_lamp: {use: lamp, with: {range: 4}, at: [3.3, 6, 1.08]}
  ledgers: {use: bookcase, with: {width: 1.4}, at: [4.78, 8.7, 0], rotate: -90}
  lake: {use: picture, with: {image: art/morning.jpg, width: 1.5, height: 1}, at: [4.96, 6.6, 2.3], rotate: -90}
  boxes: {use: mailboxes, at: [4.88, 3.3, 1.5], rotate: -90}
  post_light: {at: [3.5, 3.3, 2.6], light: {cone: 75, softness: 0.8, towards: [1, 0, -0.9], range: 4.5, strength: 1.3}}
  post_table: {use: cabinet, with: {width: 1.8}, at: [4.68, 3.3, 0], rotate: -90}
  lounge_rug: {use: rug, with: {width: 3, depth: 3.8}, color: "#3d5f86", at: [-3.3, 7.9, 0]}
  sofa: {use: sofa, color: "#b0483c", at: [-4.45, 8.3, 0], rotate: 90}
  armchair: {use: sofa, with: {width: 0.9}, color: "#c29040", at: [-3.9, 4, 0], rotate: 130}
  low_table: {use: table, with: {width: 1.1, depth: 0.6, height: 0.45}, at: [-3.3, 8.3, 0], rotate: 90}
  standard_lamp: {use: lamp, with: {height: 1.6, range: 4}, at: [-4.5, 9.8, 0]}
  sunset: {use: picture, with: {image: art/dusk.jpg, width: 1.3, height: 0.85}, at: [-4.96, 8.3, 2.8], rotate: 90}
  palm_left: {use: plant, at: [-1.35, 11.4, 0]}
  palm_right: {use: plant, at: [1.75, 11.4, 0]}
  palm_post: {use: plant, at: [4.4, 1.5, 0]}
