ambient: "#353c46"
sky: black
sun: none
fog: {distance: 22, color: "#20242a"}

waypoints:
  steps:
    label: Cellar
    at: [-2.6, 27.6, 0]
    facing: -22
    links: [boiler, fuses, gate, {to: office/inside, at: [-3.8, 26.6, 0]}]
  boiler:
    at: [-1.5, 30.3, 0]
    facing: drain
    visual: {use: figure, pose: crouch}
    links: [fuses, gate]
    machines:
      fishing:
        chapter: tobias
        states:
          lost:
            enables: drain
            on:
              drain.clicked: {do: {say: "Your pass key is down there, an arm's length too far. It is steel."}}
              drain.used(magnet): {do: {say: "It would need to be on the end of something."}}
              drain.used(line): found
          found:
            do: [take: line, give: pass_key, play: click, say: "Up it comes."]
  fuses:
    at: [0.1, 31.8, 0]
    facing: 4
    links: gate
    machines:
      mains:
        chapter: mara
        states:
          off: {enables: lever, on: {lever.clicked: on}}
          on:
            do:
              - set: power = true
              - move: {object: lever, rotate: [0, 110, 0], over: 300ms}
              - tint: {object: pilot, color: "#60ff90"}
              - play: thud
              - hud: Take the lift to room 304
              - say: "Far above, a motor clears its throat."
  gate:
    label: Cage door
    at: [-0.4, 29.2, 0]
    facing: -84
    enables: buzzer
  cage:
    label: Lost property
    at: [2.6, 29.4, 0]
    facing: letter
    enables: release
    machines:
      hiding_place:
        use: pickup
        chapter: tobias
        with: {object: letter, do: [play: paper, hud: "Take the letter up to 304", say: "It weighs nothing at all."]}

objects:
  # A timed door: either button opens it, and four seconds later it shuts.
  gate:
    use: bars
    kind: door
    takes: 600ms
    swing: -85
    joins: [gate, cage]
    at: [1.6, 29.3, 0]
    rotate: 90
    outputs: {on: fully_opened, target: self, input: close, after: 4s}
    on: {self.opened: {play: {sound: creak, at: self}}, self.fully_closed: {play: {sound: thud, at: self}}}
  buzzer: &button
    kind: button
    outputs: {on: pressed, target: gate, input: open}
    shape: box
    color: "#ff5a40"
    glow: true
    at: [1.54, 28.55, 1.3]
    size: [0.07, 0.12, 0.12]
  release: {<<: *button, at: [1.68, 28.55, 1.3]}
  letter: {shape: box, color: "#fff6dc", at: [4.1, 30.3, 1.02], size: [0.2, 0.3, 0.015], rotate: [15, 0, -35], chapter: tobias}
  lever: {at: [0.1, 33.8, 1.5], pieces: [{size: [0.05, 0.05, 0.34], at: [0, 0, 0.15], material: metal}, {shape: sphere, size: 0.11, at: [0, 0, 0.33], color: red}]}
  pilot: {shape: sphere, color: "#ff5a40", glow: true, at: [0.45, 33.82, 1.85], size: 0.08}
  drain: {shape: cylinder, material: metal, color: "#44484e", at: [-2.5, 32.1, 0], size: [0.6, 0.6, 0.04]}
  porter: {use: porter, at: [2.2, 31.6, 0], rotate: -70, visible_if: state('porter') == 'in_cellar'}

  # Scenery.
  room: {use: room, with: {size: [9, 8, 2.9], floor: concrete, walls: brick, trim_color: "#5a5650"}, at: [0, 30, 0]}
  way_up: {use: stairs, with: {size: [1.2, 2, 1.8]}, material: concrete, at: [-3.2, 26.6, 0], rotate: 90}
  boiler: {use: boiler, at: [-3.4, 32.9, 0], rotate: 35, sound: hum}
  fuse_box: {shape: box, material: metal, color: "#5f7a70", at: [0.1, 33.92, 1.55], size: [1, 0.16, 0.9]}
  fuse_sign: {use: sign, with: {text: LIFT MOTOR}, at: [0.1, 33.97, 2.18]}
  cage_sign: {use: sign, with: {text: LOST PROPERTY}, at: [1.55, 29.3, 2.3], rotate: -90}
  fence_1: {use: bars, at: [1.6, 28.3, 0], rotate: 90}
  fence_2: {use: bars, at: [1.6, 27.3, 0], rotate: 90}
  fence_3: {use: bars, at: [1.6, 30.3, 0], rotate: 90}
  fence_4: {use: bars, at: [1.6, 31.3, 0], rotate: 90}
  pier_south: {shape: box, material: brick, at: [1.6, 26.4, 1.45], size: [0.3, 0.8, 2.9]}
  pier_north: {shape: box, material: brick, at: [1.6, 32.9, 1.45], size: [0.3, 2.2, 2.9]}
  shelf: {use: cabinet, with: {width: 1.6}, at: [4.2, 30.3, 0], rotate: -90}
  books: {use: bookcase, at: [3.6, 33.8, 0]}
  spare_chair: {use: chair, at: [3.9, 32, 0], rotate: -60}
  trunk: {use: suitcase, color: "#40607a", at: [4.1, 28.9, 0], rotate: -80}
  case: {use: suitcase, at: [4.2, 30.85, 0.93], rotate: -100}
  pipe: {shape: cylinder, material: brass, color: "#b87850", at: [0, 33.7, 2.6], size: [0.14, 0.14, 9], rotate: [0, 0, 90]}
  lamp: {use: ceiling_lamp, with: {drop: 0.3, strength: 0.55}, at: [-0.9, 30.6, 2.9]}
  cage_lamp: {use: ceiling_lamp, with: {drop: 0.3, range: 4.5}, at: [3.1, 30.4, 2.9]}
