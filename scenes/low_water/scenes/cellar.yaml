ambient: "#46545e"
sun: none
ambience: water
music: dread
objects:
  room: {use: room, at: [0, 0, -5], with: {size: [5, 6, 2.6], walls: brick, floor: concrete}}
  lamp: {use: ceiling_lamp, at: [0, 1, -2.4], with: {drop: 0.3, strength: 0.45, flicker: 0.3}}
  water: {shape: box, color: "#17414c", at: [0, 0, -5.9], size: [5, 6, 2]}
  pipe: {shape: cylinder, material: metal, at: [0, 2.9, -3.7], size: [0.16, 0.16, 2.6]}
  valve:
    at: [0, 2.75, -3.6]
    label: Sluice wheel
    pieces:
      - {shape: box, color: red, size: [0.7, 0.05, 0.07]}
      - {shape: box, color: red, size: [0.07, 0.05, 0.7]}
      - {shape: sphere, material: brass, at: [0, -0.05, 0.33], size: 0.1}
waypoints:
  foot: {at: [0, -2, -5], facing: 0, chapter: quill, links: wheel, label: Cellar steps}
  wheel: {at: [0, 1.4, -5], facing: valve, chapter: quill, label: Sluice}
machines:
  # The minute runs for as long as `rising` is active, whichever state is active inside it.
  flood:
    chapter: quill
    states:
      rising:
        do: [move: {object: water, by: [0, 0, 0.8], over: 60s}, say: {who: quill, text: Somebody has opened the sluice.}]
        after: {60s: {do: [end: drowned]}}
        on: {valve.clicked: {if: "not at('wheel')", do: {say: It is out of reach.}}}
        enables: valve
        done: {do: [cutscene: ebb], to: shut}
        states:
          stiff: {on: {valve.clicked: {if: "at('wheel')", to: groaning}}}
          groaning: {do: [move: {object: valve, rotate: [0, 0, 120], over: 500ms}], on: {valve.clicked: {if: "at('wheel')", to: giving}}}
          giving: {do: [move: {object: valve, rotate: [0, 0, 240], over: 500ms}], on: {valve.clicked: {if: "at('wheel')", to: tight}}}
          tight: {do: [move: {object: valve, rotate: [0, 0, 360], over: 500ms}], final: true}
      shut:
cutscenes:
  ebb:
    timeline:
      0s: [move: {object: water, to: [0, 0, -6.1], over: 5s}, stop: {sound: water, fade: 4s}, music: {sound: theme, fade: 4s}]
      3s: [fade: {to: out, over: 3s}]
      6s: [end: saved]
