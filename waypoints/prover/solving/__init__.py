"""Solves the finished model as a game between the player and the timers: from where can the player finish?

A free timer may fire at any rest, so each question has two answers. The optimistic one lets the timers fall
as suits the player, and a state that fails even then is stuck. The pessimistic one lets them fall as badly as
they can, and a state that succeeds even then is proved. The dice are on the player's side in both.

- `transition_system.py` indexes the model's edges, and makes variants of it for other kinds of player.
- `reachability.py` gives the optimistic answer, by searching backwards from the target.
- `attractor.py` gives the pessimistic answer, and `input_counting.py` extends it cheaply to timed doors.
- `objectives.py` combines those into the answers for one target.

Giving up is no way out, and three files find what counts as giving up:

- `step_labels.py` identifies a step by how it is written, so that it is recognised in any state.
- `hazards.py` finds the timers and the branches that can lose a game.
- `giving_up.py` searches the lost states again with those forbidden.

Lastly, `timer_growth.py` looks for timers that multiply without limit, and `puzzle_order.py` works out the
puzzle chart.
"""
