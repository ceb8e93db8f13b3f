# No 3D art: yaw is degrees right of the middle of the picture, and pitch is degrees up.
waypoints:
  lobby:
    panorama: art/lobby.jpg
    facing: 0
    links:
      - {to: corridor, yaw: 0, pitch: -4}
      - {to: cellar, yaw: -25, pitch: -4}
    hotspots:
      plaque: {yaw: -54, pitch: -5, card: {title: The plaque, text: "The Meridian opened in 1927, a year before the station did."}}
      chandelier:
        yaw: 0
        pitch: 21
        card:
          title: The chandelier
          picture: {file: art/chandelier.webp, caption: "Brass, with six glass shades"}
          text: |-
            Six arms, one for each partner. Five of them lost their money.

            It is let down on a chain once a year, in the week before Easter, and takes two people a day to polish.
          link: https://en.wikipedia.org/wiki/Chandelier
      lobby_quiz: {yaw: 27, pitch: -3, use: quiz}
    machines:
      year: {use: question, with: {hotspot: lobby_quiz, ask: Which opened first?, first: The station, second: The hotel, second_is_worth: 1}}

  corridor:
    label: Third floor
    panorama: art/corridor.jpg
    facing: 70
    links:
      - {to: lobby, yaw: 66, pitch: -8}
      - {to: room, yaw: -90, pitch: -6}
    hotspots:
      carpet: {yaw: -84, pitch: -24, card: {title: The carpet, text: "Each floor had its own colour, so that guests who had dined well could find their way. The third was blue."}}
      corridor_quiz: {yaw: -55, pitch: 2, use: quiz}
    machines:
      colour: {use: question, with: {hotspot: corridor_quiz, ask: Why is this carpet blue?, first: To tell the floors apart, second: It was cheap, first_is_worth: 1}}

  room:
    label: Room 304
    panorama: art/room.jpg
    facing: -30
    facing_pitch: -8
    links: {to: corridor, yaw: 73, pitch: -8}
    hotspots:
      music_box: {yaw: 24, pitch: -9, card: {title: The music box, picture: art/music_box.webp, text: "Left by a guest in 1961, and never claimed. It plays a waltz."}}
      room_quiz: {yaw: 48, pitch: 2, use: quiz}
    machines:
      tune: {use: question, with: {hotspot: room_quiz, ask: What does the music box play?, first: A march, second: A waltz, second_is_worth: 1}}

  cellar:
    panorama: art/cellar.jpg
    facing: 10
    links: {to: lobby, yaw: -144, pitch: -3}
    hotspots:
      boiler: {yaw: -36, pitch: 0, card: {title: The boiler, picture: art/boiler.webp, text: "It came out of a river steamer, and the cellar was built round it."}}
      cellar_quiz: {yaw: 5, pitch: 0, use: quiz}
    machines:
      steam: {use: question, with: {hotspot: cellar_quiz, ask: Where was the boiler before?, first: In a boat, second: In a brewery, first_is_worth: 1}}
