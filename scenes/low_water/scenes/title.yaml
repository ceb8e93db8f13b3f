sky: black
sun: none
music: theme
objects:
  title: {shape: box, color: black, at: [0, 53, 2.1], size: [3.2, 0.05, 0.9], text: {text: LOW WATER, color: "#bfe6dc"}}
waypoints:
  card:
    label: Outside
    at: [0, 50, 0]
    facing: 0
    machines:
      menu:
        states:
          shown:
            do: [say: "Mr Quill was found on Wednesday, drowned in his own cellar."]
            choices:
              Knock at the door: {do: [give: journal, teleport: hall/mat], to: begun}
          begun:
