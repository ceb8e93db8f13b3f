"""Action lists: how they are compiled and run, and the verbs that every program has."""
