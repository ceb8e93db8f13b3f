# yaml-language-server: $schema=../.schemas/playthrough.json
steps:
  - screenshot: start
  - go: door
  - click: door
  - expect: {said: "It is locked."}
  - go: middle
  - go: table
  - click: key
  - expect: {items: [key]}
  - go: middle
  - go: door
  - use: {item: key, on: door}
  - wait: 1s
  - expect: {ending: escaped}
