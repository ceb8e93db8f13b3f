"""Plays routes on the real engine, to confirm what the model suggests.

The model can allow more than real play does, so no walkthrough, soft-lock or error is reported until it has
been played here. A route passes through these files:

- `simulator.py` runs the sliced game in a real world that can be rewound, with scripted dice.
- `routes.py` searches in the simulator for a route to a target, steered by one of the `guides.py`.
- `shortening.py` removes the steps that the route does not need.
- `replay.py` plays the route in the whole game, and writes it as a playthrough.
"""
