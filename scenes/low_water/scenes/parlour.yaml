with: [hall, study]
ambient: "#444860"
sun: none
sky: "#0a1020"
panorama: art/estuary.jpg
music: dread
objects:
  room: {use: room, at: [-5.2, 0, 0], with: {size: [6, 6, 3], walls: wallpaper, wall_color: "#8a5a58", doors: east, windows: west}}
  lamp: {use: ceiling_lamp, at: [-5.2, 0, 3], with: {arms: 3, strength: 0.6}}
  standard_lamp: {use: lamp, at: [-5.7, -2.1, 0], with: {height: 1.6}}
  rug: {use: rug, at: [-5.4, 0, 0], with: {width: 3.4, depth: 2.8}}
  sofa: {use: sofa, at: [-5, 2.5, 0], color: "#445566"}
  ada: {use: person, with: {coat: "#46507a", hem: 0.75, hair: "#9a948c"}, at: [-6.6, -0.5, 0], rotate: 90, label: Ada Crane, chapter: inspector}
  voss: {use: person, with: {coat: "#3a2e2c", hair: "#16120f"}, at: [-6.6, 1.3, 0], rotate: 90, label: Dr Voss, chapter: inspector}
  table: {use: table, at: [-4.5, -2.4, 0]}
  gramophone:
    at: [-4.9, -2.45, 0.76]
    pieces:
      - {shape: box, material: wood, at: [0, 0, 0.06], size: [0.36, 0.36, 0.12]}
      - {shape: cylinder, color: black, at: [0, 0, 0.125], size: [0.3, 0.3, 0.01]}
      - {shape: cone, material: brass, at: [0, 0, 0.38], size: [0.36, 0.36, 0.5], rotate: [55, 130, 0]}
  phone:
    label: Telephone
    at: [-4.05, -2.4, 0.76]
    pieces:
      - {shape: cone, color: "#202024", at: [0, 0, 0.08], size: [0.22, 0.2, 0.16]}
      - {shape: cylinder, color: "#202024", at: [0, 0, 0.17], size: [0.05, 0.05, 0.24], rotate: [0, 0, 90]}
      - {shape: sphere, color: "#202024", at: [-0.12, 0, 0.15], size: 0.08}
      - {shape: sphere, color: "#202024", at: [0.12, 0, 0.15], size: 0.08}
  watch: {shape: cylinder, material: brass, at: [-4.45, -2.15, 0.775], size: [0.1, 0.1, 0.025], label: Pocket watch}
waypoints:
  door: {at: [-3, 0, 0], facing: 90, links: [by_ada, table], label: Parlour}
  by_ada:
    at: [-5, -0.5, 0]
    facing: ada
    links: table
    label: Mrs Crane
    conversations:
      housekeeper:
        with: ada
        script:
          - ada: You'll be the inspector. Mind the carpet, it's never dry.
          - topics:
              When did you last see Mr Quill?:
                - ada: Tuesday, at nine. I took up his cocoa.
                - ada: He wasn't alone. There were voices.
                - options:
                    Take your time.: [set: trust += 1, ada: You're kinder than the constable.]
                    You were listening at the door.: [set: trust -= 1, ada: I was dusting it.]
                - ada: It was the doctor. They were shouting.
                - voss: I won't stand here and listen to this.
                - unlock_topic: quarrel
                - complete: witness
                - learn: alibi
              Why is the carpet wet?:
                - ada: It comes up from the cellar. Every night since.
                - you: Seawater?
                - ada: Taste it, if you've a mind to.
              What did he and the doctor quarrel about?:
                topic: quarrel
                do:
                  - ada: Money. And a ship that came in with no lights.
                    if: trust > 0
                    else: {ada: I couldn't say. I was dusting.}
              About this watch...:
                if: has('watch')
                on: ada.used(watch)
                do:
                  - ada: He'd never leave that. Never.
                  - ada: He kept his numbers on the back of it.
              Did he have a boat?:
                if: has('ledger')
                do:
                  - ada: The Marie. After his wife.
                  - ada: He named everything after her.
                  - learn: boat
              Remind me of the tides.: {sticky: true, do: [ada: High water's at ten past three., learn: tide]}
              That will be all.: [ada: Wipe your feet., leave]
  table:
    at: [-4.5, -1, 0]
    facing: gramophone
    label: Table
    machines:
      get_watch: {use: pickup, with: {object: watch}}
    cutscenes:
      record:
        with: gramophone
        once: true
        timeline:
          0s: [play: {sound: record, at: gramophone}, fire: {target: lamp, input: turn_off}, quill: "If you are hearing this, the tide has turned."]
          5s: [quill: There is a sluice under this house., move: {object: sofa, by: [-1.8, 0, 0], over: 4s}]
          7s: [pause: record, play: {sound: ring, at: phone, loop: true}]
          10s: [quill: Only two of us have had the key., tint: {object: room, color: blue, amount: 0.5, over: 4s}]
          14s: [quill: Do not go down at night.]
          18s: [fire: {target: lamp, input: turn_on}, tint: {object: room, amount: 0, over: 1s}, complete: record]
    conversations:
      call:
        with: phone
        if: state('record') == 'paused'
        script: [stop: ring, caller: Inspector. Stop the record., you: "Who is this?", resume: record]
machines:
  doctor_leaves:
    chapter: inspector
    states:
      listening: {when: {topic_unlocked('quarrel'): offended}}
      offended:
        do: [play: {sound: steps, at: voss}, walk: {who: voss, route: [door, study/door, [5, 1.6, 0]]}]
