format: 1
id: meridian_tour
title: A Tour of the Meridian
start: hotel/lobby

variables:
  asked: 0
  score: 0

endings:
  guide: "Full marks. The job of guide is yours."
  visitor: {text: "Thank you for visiting. The answers are all on the white markers.", win: false}

machines:
  scoring:
    states:
      touring:
        do:
          - hud: "Questions: {asked} of 4.  Score: {score}"
          - say: "White markers tell you things, blue ones ask you things, and gold ones lead on."
        when: {asked == 4: marking}
      marking:
        do: {say: {text: "You scored {score} out of 4.", for: 3s}}
        then:
          - {if: score == 4, do: {end: guide}}
          - do: {end: visitor}
