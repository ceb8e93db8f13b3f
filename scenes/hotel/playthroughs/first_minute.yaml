steps:
  - go: middle
  - go: desk
  - click: bell
  - wait: 1500ms
  - click: phone
  - wait: {until: choices}
  - choose: Who is this?
  - expect: {said: "You are looking at him. I only get about when nobody is."}
