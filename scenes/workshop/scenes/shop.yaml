with: [room]
ambient: "#6c6874"

waypoints:
  middle:
    at: [0, 0, 0]
    facing: 0
    links: [bench, corner]
    enables: [light_switch, parrot]
  bench:
    at: [-1.4, 3.6, 0]
    facing: 50
    links: [corner]
    enables: [tools, crates, parrot]
  corner:
    at: [1.2, 3.4, 0]
    facing: 0
    enables: [cage, valve, winch, planks, door, parrot]
  yard:
    at: [-0.5, 9, 0]

objects:
  # Entity I/O: one button, a whole group of lights.
  light_switch:
    kind: button
    outputs: {on: pressed, target: lamp_*, input: toggle}
    <<: &button {shape: box, size: [0.18, 0.08, 0.18], color: red}
    at: [1.8, 2.2, 1.15]
  lamp_left:  {<<: &lamp {kind: light, lit: false, shape: sphere, size: 0.35, color: "#ffe9c0"}, at: [-2, 4, 3.1]}
  lamp_right: {<<: *lamp, at: [2, 4, 3.1]}

  # Prefabs. The mallet is at one end of the bench or the other, and the pick waits to be spawned.
  mallet_a: {use: tool, with: {item: mallet}, pool: mallets, at: [-3.4, 4.1, 0.98], rotate: 70}
  mallet_b: {use: tool, with: {item: mallet}, pool: mallets, at: [-3.4, 5.1, 0.98], rotate: 110}
  pick: {use: tool, with: {item: pick, head: [0.06, 0.55, 0.06]}, cap: 1, rotate: 30}
  crate_a: {use: crate, at: [-2.9, 6.4, 0.35]}
  crate_b: {use: crate, at: [-2.1, 6.2, 0.35], rotate: 20}
  crate_c: {use: crate, at: [-2.8, 6.4, 1.05], rotate: -15}

  # Subtraction: the mallet's one damage is blocked. The pick strips one, loses one, and lands one.
  cage:
    use: breakable
    resists: [damage, damage]
    on:
      self.blocked: {say: "Clang."}
      self.smashed: {fire: {target: valve, input: enable}}
    shape: box
    at: [2.9, 6.75, 1.2]
    size: [0.55, 0.4, 0.55]
    color: "#59616e"
  valve:
    <<: *button
    kind: button
    disabled: true
    on: {self.pressed: [set: tank.gauge.per_second = -1, say: "The tank gurgles."]}
    at: [2.9, 6.85, 1.2]

  # A component, which a system runs down once the valve is open.
  tank:
    components: {gauge: {level: 3}}
    shape: cylinder
    at: [2.9, 6.5, 2.6]
    size: [0.8, 0.8, 1]
    color: "#4f86a8"

  # Stims. The leak soaks all that is in it, and the torch heats what it comes to touch.
  leak:
    kind: effect
    active: true
    emits: {stim: water, by: flow, every: 400ms}
    at: [1.3, 6.7, 1.6]
    size: [0.9, 0.6, 3]
    particles: {like: rain, at: [0, -0.1, 1.3], area: [0.6, 0.15, 0.1], count: 120, life: 700ms, velocity: [0, 0, -4.2]}
    parts:
      left:  {<<: &stream {shape: cylinder, size: [0.02, 0.02, 3], material: glass}, at: [-0.2, -0.1, -0.1]}
      right: {<<: *stream, at: [0.15, -0.05, -0.1]}
  winch:
    <<: *button
    kind: button
    outputs: {on: pressed, target: torch, input: toggle}
    at: [2.1, 6.85, 1.2]
    color: yellow
  torch:
    kind: mover
    to: [1.3, 6.8, 1.3]
    takes: 1s
    emits: {stim: heat, by: contact}
    shape: cylinder
    at: [1.3, 6.8, 0.25]
    size: [0.1, 0.1, 0.5]
    color: "#3a2a20"
    parts:
      flame:
        at: [0, 0, 0.42]
        size: [0.2, 0.2, 0.35]
        light: {color: "#ff9a50", range: 3.5, flicker: 0.4}
        particles: {like: fire, at: [0, 0, -0.14], area: [0.1, 0.1, 0.04], size: 0.15, velocity: [0, 0, 0.5], spread: 0.06, count: 40}

  # Nothing wires the banner to the planks: both are flammable, and they are close.
  banner: {use: flammable, with: {flame_at: [0, -0.1, 0]}, shape: box, at: [1.3, 6.85, 2.1], size: [0.7, 0.04, 1.3], color: "#8e2a4c"}
  planks:
    use: flammable
    outputs:
      - {on: clicked, target: door, input: open}
      - {on: destroyed, target: door, input: unlock}
    shape: box
    at: [0, 6.8, 1.2]
    size: [1.6, 0.06, 0.22]
    material: planks
    parts:
      brace: {shape: box, size: [1.7, 0.05, 0.2], rotate: [0, 0, 32], at: [0, -0.05, 0], material: planks}
  door:
    kind: door
    locked: true
    takes: 1s
    joins: [corner, yard]
    on: {self.refused: {say: "It is boarded up."}}
    shape: box
    at: [0, 7, 1.1]
    size: [1.2, 0.08, 2.2]
    material: wood
    color: "#4f8a78"
    parts:
      knob: {shape: sphere, at: [0.45, -0.08, -0.3], size: 0.1, color: yellow}

  outside: {kind: region, waypoints: yard}
  parrot:
    shape: sphere
    at: [-0.9, 5.6, 1.5]
    size: [0.2, 0.2, 0.34]
    color: green
    parts:
      head: {shape: sphere, at: [0, -0.03, 0.2], size: 0.15, color: red}
      beak: {shape: cone, at: [0, -0.13, 0.19], size: [0.05, 0.05, 0.09], rotate: [0, 100, 0], color: yellow}

triggers:
  third_crate:
    on: crates.smashed
    count: 3
    once: true
    do:
      - spawn: {object: pick, at: [-2.4, 6, 0.08]}
      - say: "There was a pickaxe under the last one."
  leaving:
    on: outside.entered
    after: 500ms
    do: {end: out}

machines:
  plumbing:
    states:
      leaking:
        when: {tank.gauge.level == 0: dry}
      dry:
        do: {fire: {target: leak, input: stop}}

# Of the rules that fit, the one with the most conditions speaks.
rules:
  hello: {on: parrot.clicked, do: {say: {who: Parrot, text: "Who's a pretty boy?"}}}
  dark: {on: parrot.clicked, if: not lamp_left.lit, do: {say: {who: Parrot, text: "Lights! Lights!"}}}
  armoured:
    on: parrot.clicked
    if: [cage.exists, "near('cage', 4)"]
    do: {say: {who: Parrot, text: "Needs something pointy!"}}
  doused:
    on: banner_fire.stopped
    if: leak.active
    cooldown: 5s
    do: {say: {who: Parrot, text: "Too wet! Too wet!"}}
