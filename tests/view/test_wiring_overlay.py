from panda3d import core as p3d

from tests.games import GAME
from waypoints.frontends.panda.picking import Ray
from waypoints.tools.dev.window.wiring_overlay import draw_wiring, marked_near

HALL = """
    sky: black
    objects:
      knob: {kind: button, at: [-2, 5, 3], outputs: {on: pressed, target: tally, input: add}}
      tally: {kind: counter, at: [2, 5, 3]}
      stove: {shape: box, size: 0.1, at: [0, 5, 1], emits: {stim: heat, radius: 1}}
    waypoints:
      a: {links: b}
      b: {at: [0, 9, 0]}
"""


def test_links_connections_radii_and_unseen_objects_are_drawn(show):
    screen = show(HALL, GAME + "stims: {heat: }")
    graph, eye = screen.view.graph, screen.view.graph.head.get_pos()

    wiring = draw_wiring(screen.world, None, eye, graph.art.typesetter)
    wiring.reparent_to(graph.root)

    def brightest_near(spot):
        return max(
            (screen.color_at(p3d.Point3(spot) + p3d.Vec3(0, 0, dz)) for dz in (-0.015, 0, 0.015)), key=sum
        )

    assert "tally" in screen.texts(wiring)
    colours = [tuple(map(round, brightest_near(spot))) for spot in ((0, 4, 0), (0, 5, 3), (0, 5, 2))]
    assert colours == [(0, 1, 1), (1, 1, 0), (1, 0, 0)]
    assert marked_near(screen.world, Ray(eye, (p3d.Point3(2, 5, 3.1) - eye).normalized())) == (
        "object",
        "hall/tally",
    )
