"""Learns a finite model of a game by running the real engine, one task at a time.

A *state* is the content of the store at rest, and a *step* is one input or one timer with the cascade that it
sets off. Sets of states and the transition relations of steps are binary decision diagrams (BDDs). The model
may hold more states and steps than real play has, but never fewer.

These files say how a state is represented:

- `slicing.py` leaves out the rules and the keys that cannot matter.
- `frames.py` splits off the player's position, which is kept outside the BDDs.
- `scopes.py` drops the keys of the chapters that are over, and `leftover_timers.py` their timers.
- `abstract_numbers.py` replaces a number by an interval while its exact value does not matter, and
  `abstract_texts.py` does the like for text.
- `timers.py` holds pending timers in slots, and `clocks.py` lets time pass for those tracked exactly.
- `bdd.py` encodes all the other keys as BDD variables, in the order that `variable_order.py` chooses.

These files learn the steps, each by means of the one before:

- `instrumentation.py` gives the engine a store, a clock and dice that record what it does.
- `probe.py` runs one task on one state, and `branches.py` names the written branches that it takes.
- `task_summaries.py` generalises each run to all the states that agree on what the task read.
- `cascades.py` composes the summaries into one transition relation from rest to rest.
- `graph.py` searches forwards for every reachable state, and keeps the relations as `edges.py` defines.

`worklist.py` has the iteration orders that the searches here and in `solving/` share.
`snapshots.py` has the small snapshots of a real play, which are looked up in the model.
"""
