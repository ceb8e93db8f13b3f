"""Proves that a game can be won and that no player can get stuck, or finds a play that shows otherwise.

The prover is a symbolic model checker that knows no rule of the game format. It learns a finite model by
running the real engine (`model/`), works out from which states of that model the player can still finish
(`solving/`), and confirms each walkthrough and counterexample by playing it (`play/`). The model may allow
more than real play does, but never less. docs/proving.md says what the verdicts mean.

A proof proceeds through these files:

- `proof.py` defines the question and its answer, and `budget.py` limits the time and the memory.
- `proving.py` is the main loop. It tries to refute, then to prove. If neither works, it *refines* the model
  by tracking the exact time of more timers, and tries again.
- `exploration.py` builds the model for one round of that loop, and finds real plays with its help.
- `stuck_states.py` says which states of that model are stuck, which are undecided, and which need haste.
- `messages.py` words each finding for the game's author.

The same search also serves `hints.py`, `stuck_check.py` (for `expect: {stuck: ...}` in a playthrough) and
`queries.py` (for `play --at`, the puzzle chart and a packed game's `hint_map.py`). A browser has no `oxidd`,
so `hints.py` and `play/` import nothing that needs it.
"""
