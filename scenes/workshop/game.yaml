format: 1
id: the_workshop
title: The Workshop
start: shop/middle

stims:
  heat:
  water:
  damage:
  pierce: {strips: damage}

items:
  mallet: {emits: damage}
  pick: {label: Pickaxe, emits: {stim: [pierce, damage, damage]}}

# One of the pool's objects exists, drawn from the seed.
pools:
  mallets: 1

endings:
  out: "Soot on your boots, and the evening is yours."
