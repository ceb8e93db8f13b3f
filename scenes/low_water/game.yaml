# A ghost story in two chapters. It shows conversations, a cutscene, a character who walks, and gaze.
format: 1
id: low_water
title: Low Water
chapters:
  inspector: title/card
  quill: {start: cellar/foot, reset: [items]}
speakers:
  you: {color: "#9fd0ff"}
  ada: {name: Ada Crane, color: "#f2c879", portrait: art/ada.jpg, at: parlour/ada}
  voss: {name: Dr Voss, color: "#e8907a", portrait: art/voss.jpg, at: parlour/voss}
  quill: {name: Mr Quill, color: "#8fd8c4", portrait: art/quill.jpg}
  caller: {name: A voice, color: "#c9c9d6", at: parlour/phone}
variables:
  trust: {start: 0, min: -1, max: 1}
  knows_the_numbers: false
  knows_the_boat: false
  heard_the_lie: false
  heard_the_record: false
items:
  watch: {label: Pocket watch, text: "Stopped at ten past three. On the back is engraved: 4 1 7"}
  ledger: {label: Tide ledger, text: "Tuesday. Sluice key No. 2, signed out to Dr Voss."}
  journal:
    text: |-
      [{'x' if topic_unlocked('quarrel') else ' '}] Who saw Quill last?
      [{'x' if heard_the_record else ' '}] Hear what he left behind.
      [{'x' if has('ledger') else ' '}] Open his safe.{' (4 1 7?)' if knows_the_numbers else ''}
      [{'x' if topic_unlocked('sluice') else ' '}] Read the sluice log.{' (MARIE?)' if knows_the_boat else ''}
      [{'x' if heard_the_lie else ' '}] Ask the doctor about Tuesday.
endings:
  saved: "The water falls. Somewhere above, a telephone rings."
  drowned: {text: "High water was at ten past three.", win: false}
