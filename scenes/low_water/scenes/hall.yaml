with: [parlour, study]
ambient: "#444860"
sun: none
sky: "#0a1020"
panorama: art/estuary.jpg
music: theme
objects:
  room: {use: room, with: {size: [4, 8, 3], walls: wallpaper, wall_color: "#5d7370", panelling: 1.1, doors: [east, west]}}
  lamp: {use: ceiling_lamp, at: [0, 0.8, 3], with: {arms: 5, strength: 0.7}}
  runner: {use: rug, with: {width: 1.4, depth: 6.4}}
  plant: {use: plant, at: [-1.4, 3.3, 0]}
  sideboard: {use: cabinet, at: [1.7, 2.4, 0], rotate: -90}
  portrait: {use: picture, with: {image: art/quill.jpg, width: 0.9, height: 1.125}, at: [0, 3.97, 1.85], label: Mr Quill}
  drowned:
    use: person
    with: {coat: "#1d3534", skin: "#8fb0a8", hair: "#c4ccc8", collar: "#5c7a74"}
    label: The man behind you
    at: [0, 0.8, 0]
    rotate: 180
    visible: false
waypoints:
  mat: {at: [0, -3, 0], facing: 0, links: middle, label: Front door}
  middle: {at: [0, 0, 0], links: [parlour/door, study/door, picture], label: Hall}
  picture:
    at: [0, 2.2, 0]
    facing: portrait
    label: Portrait
    machines:
      # He is never seen to come or to go: he is there once you have looked away, and gone once you have again.
      scare:
        states:
          away: {on: {arrive.end: here}}
          here:
            exit: [hide: drowned]
            on: {leave.begin: away}
            states:
              waiting: {on: {portrait.looked_at: staring}}
              staring: {do: [say: "The paint is wet."], on: {portrait.looked_away: behind_you}}
              behind_you: {do: [show: drowned, play: {sound: drip, at: drowned}], on: {drowned.looked_at: seen}}
          seen:
            do: [show: drowned, play: sting]
            on: {"drowned.looked_away, leave.continue": gone}
          gone: {do: [hide: drowned]}
