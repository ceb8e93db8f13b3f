# Heat starts a fire on it. The fire heats whatever is near, until water stops it or its owner burns away.
params: {flame_at: [0, 0, 0.4]}
parts:
  fire:
    kind: effect
    lasts: 3s
    emits: {stim: heat, by: radius, radius: 1.3, every: 1s}
    outputs: {on: expired, target: owner, input: destroy}
    at: $flame_at
    use: flame
responds:
  heat: {fire: {target: fire, input: start}}
  water: {fire: {target: fire, input: stop}}
