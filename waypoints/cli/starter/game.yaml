format: 1
title: My game
start: study/middle

items:
  key: {label: Small key}

endings:
  escaped: {text: "You step out into the sunshine."}
