format: 1
id: meridian_tour
title: A Tour of the Meridian
language: en
start: hotel/lobby
title_screen: {picture: art/title.webp, text: "Four rooms, and a question in each."}
credits:
  Pictures and text: The panda3d-waypoints project

plans:
  hotel:
    label: The Meridian
    picture: art/plan.png
    places: {hotel/lobby: [275, 470], hotel/corridor: [520, 205], hotel/room: [315, 85], hotel/cellar: [705, 465]}

variables:
  asked: 0
  score: 0
report: score

endings:
  guide: "Full marks. The job of guide is yours."
  visitor: {text: "Thank you for visiting. You scored {score} out of 4. The answers are all on the cards.", win: false}

machines:
  scoring:
    states:
      touring:
        do:
          - hud: "Questions: {asked} of 4.  Score: {score}"
          - say: "An i tells you something, a question mark asks you something, and an arrow leads on."
        when: {asked == 4: marking}
      marking:
        do: {say: {text: "You scored {score} out of 4.", for: 3s}}
        then:
          - {if: score == 4, do: {end: guide}}
          - do: {end: visitor}
