"""Small games for the prover's tests."""

from textwrap import dedent, indent

from tests.games import PLACES


def hall(machines="", objects="", *, way_out="true", enables="", more=""):
    """The standard hall, a to b to c. The game is won by a choice at c, if `way_out` holds."""
    leave = f'{{states: {{open: {{choices: {{Leave: {{if: "{way_out}", do: {{end: won}}}}}}}}}}}}'
    places = PLACES.replace("c: {at: [-2, 6, 0]}", f"c: {{at: [-2, 6, 0], machines: {{exit: {leave}}}}}")
    places = places.replace("objects:\n", "objects:\n" + indent(dedent(objects).strip(), "  ") + "\n")
    places = places.replace("[bell, lever]", f"[bell, lever{enables and ', '}{enables}]")
    return "machines:\n" + indent(dedent(machines).strip(), "  ") + "\n" + dedent(more).strip() + places


def grid(size, machines=lambda x, y: ""):
    """From a to w0_0, and on to each neighbour."""
    cells = [(x, y) for x in range(size) for y in range(size)]
    links = {(x, y): [f"w{a}_{b}" for a, b in ((x + 1, y), (x, y + 1)) if (a, b) in cells] for x, y in cells}
    lines = (f"  w{x}_{y}: {{links: {links[x, y]}, machines: {{{machines(x, y)}}}}}\n" for x, y in cells)
    return "waypoints:\n  a: {links: w0_0}\n" + "".join(lines)


def game(variables="", rest=""):
    return f"""
start: hall/a
variables: {{power: false, {variables}}}
items: {{key: , coin: }}
events: {{ping: , bump: {{by: int}}}}
endings: {{won: , lost: {{win: false}}}}
{rest}
"""


def on_bell(*actions):
    return f"m: {{states: {{s: {{on: {{bell.clicked: {{do: [{', '.join(actions)}]}}}}}}}}}}"


def verdict(proof):
    """In a word or two."""
    speed = ", fast" if proof.timers_to_beat else ""
    return proof.verdict.value + (speed if proof.verdict.value == "proved" else "")


def why(proof):
    return "\n".join(map(str, (*proof.findings, *proof.timers_to_beat)))
