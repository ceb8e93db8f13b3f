objects:
  gate: {kind: door, shape: box, takes: 2s}
  knob: {kind: button, outputs: {on: pressed, target: tally, input: add, value: 1, times: 1}}
  tally: {kind: counter}
  vase: {shape: box}
  ball: {shape: sphere, cap: 2}
  stove: {emits: {stim: heat, radius: 1, every: 4s}}
  ruby: {pool: gems}
  pearl: {pool: gems}
waypoints:
  a: {links: b}
  b: {at: [0, 3, 0]}
  c: {at: [0, 6, 0]}
triggers:
  late: {on: bump, once: true, do: [wait: 2s, set: n += event.by]}
rules:
  remark: {on: knob.pressed, cooldown: 9s, do: {say: Click}}
machines:
  opening: {chapter: first, states: {s: {do: {chapter: second}}}}
  m:
    chapter: second
    states:
      busy:
        do:
          - give: key
          - load: yard
          - destroy: vase
          - spawn: {object: ball, at: [1, 1, 1]}
          - link: {from: b, to: c, facing: knob}
          - fire: {target: gate, input: open}
          - fire: {target: knob, input: press}
          - fire: {target: knob, input: press, after: 2s}
          - send: bump(by=15)
          - send: {event: bump(by=1), after: 3s}
          - tint: {object: gate, color: red}
          - fade: 0.5
          - visual: {use: ring, waypoint: c}
          - play: {sound: hum, at: stove, loop: true}
          - hud: "Count {n}"
          - set: n = 2
          - set: word = 'é'
          - set: part = 2.0
          - wait: 4s
          - set: n += 100
        after: {5s: {do: {set: n += 1000}}}
