from textwrap import dedent, indent

import pytest

from tests.games import GAME

STIMS = "stims: {heat: , water: , damage: , frag: , punchthrough: {strips: damage}}\n"


@pytest.fixture
def level(play):
    """A started world of these objects, and perhaps more of the scene, with waypoints a, b and c."""

    def start(objects, more="", game=GAME, enables="'*'", **options):
        hall = f"objects:\n{indent(dedent(objects), '  ')}\n{dedent(more)}\n" + dedent(f"""
            waypoints:
              a: {{links: b, enables: {enables}}}
              b: {{at: [0, 5, 0], links: c}}
              c: {{at: [0, 9, 0]}}
        """)
        return play(hall, game + STIMS, **options)

    return start
