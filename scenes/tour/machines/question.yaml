# Clicking a hotspot asks it, once. `first` and `second` are the answers, and each is worth 0 or 1.
params: {hotspot: , ask: , first: , second: , first_is_worth: 0, second_is_worth: 0}
states:
  unasked:
    enables: $hotspot
    on: {$(hotspot).clicked: asking}
  asking:
    locks_movement: true
    do: {say: {who: Question, text: $ask}}
    choices:
      $first: {do: {set: score += $first_is_worth}, to: answered}
      $second: {do: {set: score += $second_is_worth}, to: answered}
  answered:
    do: [hide: $hotspot, set: asked += 1]
