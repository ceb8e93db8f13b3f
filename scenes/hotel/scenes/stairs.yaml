with: [lobby]
ambient: "#34404e"
sky: "#18203a"
panorama: art/night.jpg
sun: {color: "#9db8ff", strength: 1.1, heading: -80, height: 30}
ambience: {sound: rain, volume: 0.35}
visual: ring

waypoints:
  foot:
    label: Foot of the stairs
    at: [3.4, 12.7, 0]
    facing: 0
    links: halfway
  halfway:
    at: [3.4, 15.3, 0.93]
    facing: 0
    links: {to: top, at: [3.4, 17.3, 2.23]}
    machines:
      breath: {use: remark, with: {line: "Fifty-one steps. You have climbed fifty of them on eight nights running."}}
  top:
    label: Top of the stairs
    at: [3.4, 18.1, 2.6]
    facing: 0
    links: {to: corridor/fire_door, at: [3.4, 20.6, 2.6]}

objects:
  well:
    use: room
    at: [3.4, 16.7, 0]
    with: {size: [2.4, 9, 5.8], floor: concrete, walls: tiles, wall_color: "#b9d2c8", doors: south, windows: [{wall: east, at: 0.5, sill: 3.2}, {wall: east, at: 3, sill: 3.6}]}
  flight: {use: stairs, with: {size: [2.3, 4, 2.6]}, material: concrete, at: [3.4, 14, 0]}
  landing: {shape: box, material: concrete, at: [3.4, 19.6, 1.3], size: [2.4, 3.2, 2.6]}
  top_door: {use: door, color: "#b04a3c", at: [3.4, 21.16, 2.6]}
  floor_sign: {use: sign, with: {text: THIRD FLOOR}, color: "#1d7a48", glow: true, at: [3.4, 21.17, 4.95]}
  low_lamp: {use: ceiling_lamp, with: {drop: 1.9, range: 5.5, strength: 0.55, flicker: 0.3}, at: [3.4, 14.4, 5.8]}
  high_lamp: {use: ceiling_lamp, with: {range: 5, strength: 0.55}, at: [3.4, 19.3, 5.8]}
