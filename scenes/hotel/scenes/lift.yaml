# The car stands still. What changes is which scene is loaded outside its gate.
ambient: "#6a6468"
sky: black
sun: none

waypoints:
  car:
    label: Lift
    at: [0.1, 13.85, 0]
    facing: 176
    machines:
      lift:
        chapter: mara
        states:
          dead:
            on:
              lobby/call_button.clicked:
                - {if: power, to: ground_floor}
                - do: [play: click, say: "Nothing. The lift has no power."]
          ground_floor:
            do: [load: lobby, play: chime, fire: {target: gate, input: open}, wait: 1s, link: lobby/lift_door]
            exit: {unlink: lobby/lift_door}
            choices:
              Third floor: {to: going_up}
          going_up:
            do: [fire: {target: gate, input: close}, play: lift, wait: 1s, unload: lobby, wait: 3s]
            then: third_floor
          third_floor:
            do: [load: corridor, play: chime, fire: {target: gate, input: open}, wait: 1s, link: corridor/landing]
            exit: {unlink: corridor/landing}
            choices:
              Ground floor: {to: going_down}
          going_down:
            do: [fire: {target: gate, input: close}, play: lift, wait: 1s, unload: corridor, wait: 3s]
            then: ground_floor

triggers:
  out_of_order:
    chapter: tobias
    on: lobby/call_button.clicked
    do: {say: "Out of order since Tuesday. It will have to be the stairs."}

objects:
  gate:
    kind: mover
    by: [1.12, 0, 0]
    takes: 1s
    at: [0, 12.1, 1.05]
    material: brass
    pieces:
      - {size: [1.22, 0.03, 2.1], color: "#9a7838", material: brass}
      - {size: [0.9, 0.05, 1.1], at: [0, 0, 0.35]}
      - {size: [0.9, 0.05, 0.55], at: [0, 0, -0.62]}
  display:
    use: sign
    with: {text: "{'3' if state('lift') == 'third_floor' else '···' if state('lift') in ['going_up', 'going_down'] else 'G'}", size: [0.4, 0.05, 0.2]}
    at: [0, 12.24, 2.34]
    rotate: 180
  car: {use: room, with: {size: [2, 2, 2.6], floor: marble, walls: fabric, wall_color: "#a8483e", panelling: 1.1, doors: {wall: south, width: 1.2}}, at: [0, 13.2, 0]}
  lamp: {use: ceiling_lamp, with: {range: 3.6, drop: 0.15}, at: [0, 13.3, 2.6]}
