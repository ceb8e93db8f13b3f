with: [stairs]
ambient: "#77727c"
sky: "#14121a"

waypoints:
  entrance:
    at: [0, 0.5, 0]
    facing: 0
    links: [desk, post, stair_door]
    machines:
      welcome:
        starts: on_arrival
        states:
          first_time:
            do:
              - say: "The Hotel Meridian, well past midnight. Nobody has collected the post."

  desk:
    label: Reception
    at: [-1.3, 6.4, 0]
    facing: bell
    links: [post, stair_door]
    visual: {use: figure, pose: reach}
    machines:
      service:
        enables: [bell]
        on:
          bell.clicked:
            - if: not porter.visible
              do: {say: "The bell rings on and on. Nobody is behind the desk."}
            - if: rings < 2
              do: [set: rings += 1, say: "Ding. The porter does not stir."]
            - do: {say: {who: Porter, text: "The brass box, if you please. Then up the stairs."}}
        states: {open: }

  post:
    label: Pigeonholes
    at: [2.7, 5.2, 0]
    facing: mailbox
    links: [stair_door]
    machines:
      mail:
        states:
          shut:
            enables: [mailbox]
            on:
              mailbox.clicked: open
          open:
            do:
              - hide: mailbox
              - say: "A letter for room 304, yellow with age. A key drops out after it."
              - give: [letter, key]
              - send: post_taken

  stair_door:
    at: [3, 8.4, 0]
    facing: 0
    machines:
      way_up:
        use: locked_door
        with:
          door: door
          key: key
          to: stairs/foot
          locked: "Locked. The keyhole is brass, like the mailbox."
          do: {say: "The key turns by itself."}

machines:
  # The porter moves only while the screen is dark.
  porter:
    states:
      at_the_desk:
        on:
          post_taken: restless
      restless:
        on:
          move.continue: upstairs
      upstairs:
        do:
          - hide: porter_below
          - show: porter_above

objects:
  floor:       {shape: box, at: [0, 5, -0.05], size: [10, 12, 0.1], color: "#9a8668"}
  runner:      {shape: box, at: [0, 5, 0], size: [2.2, 11, 0.03], color: "#8e2a2c"}
  runner_edge: {shape: box, at: [0, 5, 0], size: [2.44, 11.2, 0.02], color: "#c59a48"}
  ceiling:     {shape: box, at: [0, 5, 4.05], size: [10, 12, 0.1], color: "#cbbfa6"}
  west_wall:   {<<: &wall {shape: box, color: "#4a7a72"}, at: [-5, 5, 2], size: [0.2, 12, 4]}
  east_wall:   {<<: *wall, at: [5, 5, 2], size: [0.2, 12, 4]}
  south_wall:  {<<: *wall, at: [0, -1, 2], size: [10, 0.2, 4]}
  north_wall:  {<<: *wall, at: [-1.3, 11, 2], size: [7.4, 0.2, 4]}
  north_end:   {<<: *wall, at: [4.3, 11, 2], size: [1.4, 0.2, 4]}
  over_door:   {<<: *wall, at: [3, 11, 3.15], size: [1.2, 0.2, 1.7]}
  west_panels: {<<: &wood {shape: box, color: "#6b4228"}, at: [-4.88, 5, 0.55], size: [0.08, 12, 1.1]}
  east_panels: {<<: *wood, at: [4.88, 5, 0.55], size: [0.08, 12, 1.1]}
  back_panels: {<<: *wood, at: [-1.35, 10.88, 0.55], size: [7.3, 0.08, 1.1]}
  end_panels:  {<<: *wood, at: [4.35, 10.88, 0.55], size: [1.3, 0.08, 1.1]}
  beam_1:      {<<: *wood, at: [0, 3, 3.88], size: [10, 0.35, 0.25]}
  beam_2:      {<<: *wood, at: [0, 6, 3.88], size: [10, 0.35, 0.25]}
  beam_3:      {<<: *wood, at: [0, 9, 3.88], size: [10, 0.35, 0.25]}
  street_door: {<<: *wood, at: [0, -0.88, 1.3], size: [2, 0.1, 2.6]}

  chandelier:  {<<: &globe {shape: sphere, color: "#ffe2b0", glow: true}, at: [0, 6, 3.1], size: 0.5, light: {range: 9}}
  rod:         {<<: &brass {shape: cylinder, color: "#d2a548"}, at: [0, 6, 3.6], size: [0.04, 0.04, 0.6]}
  hoop:        {<<: *brass, at: [0, 6, 3.33], size: [0.8, 0.8, 0.04]}
  clock_rim:   {<<: *brass, at: [0, 10.88, 2.5], size: [1.2, 1.2, 0.06], rotate: [0, 90, 0]}
  clock_face:  {shape: cylinder, at: [0, 10.86, 2.5], size: [1.05, 1.05, 0.06], rotate: [0, 90, 0], color: "#fbf2da"}
  hour_hand:   {<<: &ink {shape: box, color: "#26222a"}, at: [0.12, 10.8, 2.57], size: [0.05, 0.02, 0.32], rotate: [0, 0, 60]}
  minute_hand: {<<: *ink, at: [0, 10.8, 2.71], size: [0.035, 0.02, 0.46]}
  pot:         {<<: *brass, at: [1.6, 10.2, 0.25], size: 0.5}
  bay_tree:    {shape: cone, at: [1.6, 10.2, 1.15], size: [0.75, 0.75, 1.4], color: "#3f7a44"}

  counter:     {<<: *wood, at: [-2.9, 8.2, 0.52], size: [3.2, 0.7, 1.04]}
  counter_top: {shape: box, at: [-2.9, 8.2, 1.07], size: [3.4, 0.85, 0.06], color: "#d9cfbb"}
  bell:        {shape: sphere, at: [-2.2, 7.98, 1.1], size: 0.22, color: "#f0c04c"}
  lamp_stem:   {<<: *brass, at: [-4, 8.2, 1.28], size: [0.05, 0.05, 0.4]}
  desk_lamp:   {<<: *globe, shape: cone, at: [-4, 8.2, 1.6], size: [0.45, 0.45, 0.32], light: {range: 5}}
  porter:      {shape: cylinder, at: [-2.9, 9.2, 0.72], size: [0.5, 0.34, 1.44], color: "#7c2230", groups: porter_below}
  shoulders:   {shape: sphere, at: [-2.9, 9.2, 1.43], size: [0.56, 0.36, 0.24], color: "#7c2230", groups: porter_below}
  head:        {shape: sphere, at: [-2.9, 9.2, 1.66], size: [0.22, 0.22, 0.27], color: "#e3c7ab", groups: porter_below}
  cap:         {shape: cylinder, at: [-2.9, 9.2, 1.79], size: [0.24, 0.24, 0.1], color: "#7c2230", groups: porter_below}

  pigeonholes: {<<: *wood, at: [4.78, 5.6, 1.6], size: [0.3, 2, 1]}
  slot_1:      {<<: *ink, at: [4.63, 5, 1.82], size: [0.02, 0.5, 0.34]}
  slot_2:      {<<: *ink, at: [4.63, 5.6, 1.82], size: [0.02, 0.5, 0.34]}
  slot_3:      {<<: *ink, at: [4.63, 6.2, 1.82], size: [0.02, 0.5, 0.34]}
  slot_4:      {<<: *ink, at: [4.63, 5, 1.38], size: [0.02, 0.5, 0.34]}
  slot_5:      {<<: *ink, at: [4.63, 5.6, 1.38], size: [0.02, 0.5, 0.34]}
  slot_6:      {<<: *ink, at: [4.63, 6.2, 1.38], size: [0.02, 0.5, 0.34]}
  mailbox:     {shape: box, at: [4.6, 5.6, 1.38], size: [0.08, 0.52, 0.36], color: "#f0c04c"}
  post_lamp:   {<<: *globe, at: [4.4, 5.6, 2.6], size: 0.24, light: {range: 4.5}}
  lamp_arm:    {<<: *brass, at: [4.7, 5.6, 2.6], size: [0.04, 0.04, 0.5], rotate: [0, 0, 90]}

  door:        {shape: box, at: [3, 11, 1.15], size: [1.2, 0.1, 2.3], color: "#9c3a30", label: Stair door}
  knob:        {shape: sphere, at: [2.58, 10.9, 1.05], size: 0.1, color: "#f0c04c", visible_if: door.visible}
  door_sign:   {shape: box, at: [3, 10.7, 2.6], size: [0.55, 0.12, 0.18], color: "#7ff0a8", glow: true, light: {color: "#b0ffd0", range: 3.5}}
