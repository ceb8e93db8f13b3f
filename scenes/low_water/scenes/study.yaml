with: [hall, parlour]
ambient: "#444860"
sun: none
sky: "#0a1020"
music: dread
objects:
  room: {use: room, at: [5.2, 0, 0], with: {size: [6, 6, 3], wall_color: "#6f7a5c", panelling: 1.3, doors: west}}
  lamp: {use: ceiling_lamp, at: [5.2, 0, 3]}
  books: {use: bookcase, at: [6.4, 2.8, 0], with: {width: 2}}
  armchair: {use: sofa, at: [3.6, 2.3, 0], rotate: 25, color: "#6a3a30", with: {width: 0.9}}
  safe: {shape: box, material: metal, color: "#48564f", at: [7.9, 0, 0.85], size: [0.5, 0.9, 1.7]}
  lock:
    use: combination
    at: [7.65, 0, 1.35]
    rotate: -90
    label: Safe
    code: 417
    clues: numbers
    on:
      self.solved: [give: ledger, complete: safe, learn: log, say: "The door sighs open. A tide ledger."]
      self.failed: [play: click]
  desk: {use: cabinet, at: [5.2, -2.7, 0], rotate: 180}
  housing: {shape: box, material: metal, color: "#585450", at: [5.2, -2.7, 1.12], size: [0.95, 0.36, 0.44]}
  paper: {shape: box, color: "#eee6d0", at: [5.33, -2.6, 1.45], rotate: 180, size: [0.5, 0.01, 0.22], text: "SLUICE LOG"}
  clock:
    use: dial
    at: [4.92, -2.52, 1.13]
    rotate: 180
    label: Tide clock
    question: Set to the hour of high water.
    marks: [XII, I, II, III, IV, V, VI, VII, VIII, IX, X, XI]
    code: III
    clues: tide
    on:
      self.solved: [play: click, fire: {target: teleprinter, input: enable}, say: The teleprinter hums.]
  teleprinter:
    use: password
    at: [5.33, -2.52, 1.13]
    rotate: 180
    disabled: true
    question: PASSWORD?
    code: [Marie, The Marie]
    clues: boat
    on:
      self.clicked: &log {read: {title: Sluice log, text: "WEDNESDAY 03:10\nOPENED BY KEY No. 2"}}
      self.solved: [unlock_topic: sluice, complete: log, *log]
waypoints:
  door: {at: [3.2, 0, 0], facing: -90, links: [hearth, safe, printer], label: Study}
  hearth:
    at: [5, 0, 0]
    facing: 0
    links: [safe, printer]
    label: Bookcase
    conversations:
      doctor:
        with: parlour/voss
        if: topic_unlocked('quarrel') and not object('parlour/voss').is_walking
        script:
          - voss: I have patients, Inspector.
          - topics:
              Why are you in this house?:
                - voss: Mrs Crane's nerves.
                - you: She seems steady enough.
                - voss: Then I am a good doctor.
              Where were you on Tuesday?:
                - voss: At home. I never came near the place.
                - you: Mrs Crane heard you.
                - voss: Mrs Crane hears the sea in the wardrobe.
                - complete: alibi
              You signed for the sluice key.:
                if: knows('sluice_key')
                do:
                  - voss: A signature is not a hand on a wheel.
                  - you: I never said that it had a wheel.
              You opened the sluice at ten past three.:
                topic: sluice
                if: completed('alibi') and completed('record')
                do:
                  - music: none
                  - voss: He was meant to be in bed.
                  - voss: Why did he go down there? Why that night?
                  - chapter: quill
                  - leave
              Later, Doctor.: leave
  safe: {at: [6.6, 0, 0], facing: lock, links: printer, enables: lock, label: Safe}
  printer: {at: [5.2, -1.5, 0], facing: housing, enables: [clock, teleprinter], label: Teleprinter}
