# However long you stare, nothing is behind you until you look away.
steps:
  - go: middle
  - go: picture
  - look: portrait
  - screenshot: portrait
  - wait: 1 min
  - refuse: {look: drowned}
  - look_away: portrait
  - look: drowned
  - screenshot: {name: behind_you, facing: drowned}
  - look_away: drowned
  - expect: {if: not drowned.visible}
