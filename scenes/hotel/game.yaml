format: 1
id: night_post
title: Night Post

chapters:
  mara: lobby/entrance
  tobias: {start: office/switchboard, reset: [items]}

variables:
  power: false
  typed: 0

items:
  card:
    label: Postcard
    text: "To E. Lind or her heirs.\n\nAn item is being held for you at the Hotel Meridian. Kindly call before Friday, when we are to be pulled down.\n\nT. Rook, night porter"
  key: {label: Key to 304}
  magnet: {label: Magnet, text: "For getting pins out of the carpet."}
  twine: {label: Twine}
  line: {label: Magnet on a line, made_from: [magnet, twine]}
  pass_key: {label: Pass key}
  letter:
    label: Letter
    text: "Miss Elsa Lind, Room 304.\n\nThe postmark is nine days old. You have carried it for eight, and you know the handwriting."

endings:
  delivered: "She misses the 5:10, and laughs about it for thirty years. Nobody ever has to write a postcard."
  kept: {text: "She takes the 5:10. You stay at your desk, and you are still there when they come to pull it down.", win: false}

machines:
  # He changes places only on move.continue, while the screen is dark. Each scene shows him by his state.
  porter:
    chapter: mara
    states:
      at_desk:
        on: {move.continue: {if: "has('key') and (power or state('lobby/call') == 'over')", to: gone}}
      gone:
        on: {move.continue: {if: power, do: {play: steps}, to: in_cellar}}
      in_cellar:
        on: {move.continue: {if: "at('corridor/landing')", to: far_off}}
      far_off:
        on: {move.continue: {if: "at('corridor/middle')", do: {play: steps}, to: at_304}}
      at_304:
        on: {move.continue: {if: "at('room/table')", do: {play: thud}, to: in_room}}
      in_room:
