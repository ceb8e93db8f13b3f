# A ghost story in two chapters. It shows conversations, a cutscene, a character who walks, gaze,
# puzzles and a journal.
format: 1
id: low_water
title: Low Water
title_screen:
  picture: art/title.jpg
  text: Mr Quill was found on Wednesday, drowned in his own cellar.
  music: theme
theme: {accent: "#9fdccd", panel: "#0b161a"}
credits:
  Story, pictures and sound: The panda3d-waypoints project
  Typeface: Source Sans Pro, by Adobe
chapters:
  inspector: hall/mat
  quill: {start: cellar/foot, reset: [items, journal]}
speakers:
  you: {color: "#9fd0ff"}
  ada: {name: Ada Crane, color: "#f2c879", portrait: art/ada.jpg, at: parlour/ada}
  voss: {name: Dr Voss, color: "#e8907a", portrait: art/voss.jpg, at: parlour/voss}
  quill: {name: Mr Quill, color: "#8fd8c4", portrait: art/quill.jpg}
  caller: {name: A voice, color: "#c9c9d6", at: parlour/phone}
variables:
  trust: {start: 0, min: -1, max: 1}
items:
  watch:
    label: Pocket watch
    text: Stopped at ten past three.
    pieces:
      - {shape: cylinder, material: brass, size: [1, 1, 0.2], rotate: [0, 90, 0]}
      - {shape: cylinder, color: "#f2ecda", at: [0, -0.1, 0], size: [0.86, 0.86, 0.02], rotate: [0, 90, 0]}
      - {shape: box, color: black, at: [0.11, -0.115, -0.01], size: [0.26, 0.01, 0.04], rotate: [0, 0, 5]}
      - {shape: box, color: black, at: [0.15, -0.115, 0.087], size: [0.38, 0.01, 0.025], rotate: [0, 0, -30]}
      - {shape: sphere, material: brass, at: [0, 0, 0.58], size: 0.2}
    details:
      engraving: {side: back, text: "4   1   7", do: {learn: numbers}}
  ledger:
    label: Tide ledger
    picture: art/ledger.jpg
    back: art/ledger_page.jpg
    details:
      last_entry: {side: back, text: "Tuesday. Sluice key No. 2, signed out to Dr Voss.", do: {learn: sluice_key}}
objectives:
  witness: {text: "Who saw Quill last?", known: true}
  record: {text: Hear what he left behind., known: true}
  safe: {text: Open his safe., known: true}
  log: Read the sluice log.
  alibi: Ask the doctor about Tuesday.
clues:
  numbers: {label: The watch, text: "Engraved on its back: 4 1 7."}
  tide: {label: High water, text: "At ten past three, Mrs Crane says."}
  sluice_key: {label: The ledger, text: Dr Voss signed for the second sluice key on Tuesday.}
  boat: {label: His boat, text: "The Marie, after his wife. He named everything after her."}
endings:
  saved: "The water falls. Somewhere above, a telephone rings."
  drowned: {text: "High water was at ten past three.", win: false}
