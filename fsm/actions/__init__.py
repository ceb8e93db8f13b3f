"""Compiles and runs lists of actions, and defines the actions that every program has."""
