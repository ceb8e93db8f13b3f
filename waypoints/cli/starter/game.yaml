# yaml-language-server: $schema=.schemas/game.json
format: 1
id: my_id  # Names the players' saves. Change it only in a copy that is to be another game.
title: My game
start: study/middle

items:
  key: {label: Small key}

endings:
  escaped: {text: "You step out into the sunshine."}
