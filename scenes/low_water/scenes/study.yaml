with: [hall, parlour]
ambient: "#5c5c70"
sun: none
sky: "#0a1020"
music: dread
objects:
  room: {use: room, at: [5.2, 0, 0], with: {size: [6, 6, 3], wall_color: "#6f7a5c", panelling: 1.3, doors: west}}
  lamp: {use: ceiling_lamp, at: [5.2, 0, 3]}
  books: {use: bookcase, at: [6.4, 2.8, 0], with: {width: 2}}
  armchair: {use: sofa, at: [3.6, 2.3, 0], rotate: 25, color: "#6a3a30", with: {width: 0.9}}
  safe: {shape: box, material: metal, color: "#48564f", at: [7.9, 0, 0.85], size: [0.5, 0.9, 1.7]}
  first: {use: wheel, at: [7.62, 0.18, 1.35], rotate: -90, label: First wheel}
  second: {use: wheel, at: [7.62, 0, 1.35], rotate: -90, label: Second wheel}
  third: {use: wheel, at: [7.62, -0.18, 1.35], rotate: -90, label: Third wheel}
  desk: {use: cabinet, at: [5.2, -2.7, 0], rotate: 180}
  teleprinter: {shape: box, material: metal, color: "#585450", at: [5.2, -2.7, 1.12], size: [0.72, 0.36, 0.44]}
  paper: {shape: box, color: "#eee6d0", at: [5.2, -2.6, 1.45], rotate: 180, size: [0.6, 0.01, 0.22], text: "SLUICE LOG\nPASSWORD?"}
  key_a: {use: key, with: {letter: A}, at: [5.41, -2.5, 1.2]}
  key_e: {use: key, with: {letter: E}, at: [5.27, -2.5, 1.2]}
  key_i: {use: key, with: {letter: I}, at: [5.13, -2.5, 1.2]}
  key_l: {use: key, with: {letter: L}, at: [4.99, -2.5, 1.2]}
  key_m: {use: key, with: {letter: M}, at: [5.41, -2.5, 1.05]}
  key_r: {use: key, with: {letter: R}, at: [5.27, -2.5, 1.05]}
  key_s: {use: key, with: {letter: S}, at: [5.13, -2.5, 1.05]}
  key_t: {use: key, with: {letter: T}, at: [4.99, -2.5, 1.05]}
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
                - set: heard_the_lie = true
              You signed for the sluice key.:
                if: has('ledger')
                do:
                  - voss: A signature is not a hand on a wheel.
                  - you: I never said that it had a wheel.
              You opened the sluice at ten past three.:
                topic: sluice
                if: heard_the_lie and heard_the_record
                do:
                  - music: none
                  - voss: He was meant to be in bed.
                  - voss: Why did he go down there? Why that night?
                  - chapter: quill
                  - leave
              Later, Doctor.: leave
  safe:
    at: [6.6, 0, 0]
    facing: second
    links: printer
    label: Safe
    machines:
      lock:
        states:
          shut:
            enables: wheels
            when: {first.digit == 4 and second.digit == 1 and third.digit == 7: open}
          open:
            do: [give: ledger, say: "The door sighs open. A tide ledger."]
  printer:
    at: [5.2, -1.5, 0]
    facing: teleprinter
    label: Teleprinter
    machines:
      password:
        use: sequence
        with:
          order: [key_m, key_a, key_r, key_i, key_e]
          others: keys
          pressed: [play: click]
          do: [unlock_topic: sluice, read: {title: Sluice log, text: "WEDNESDAY 03:10\nOPENED BY KEY No. 2"}]
