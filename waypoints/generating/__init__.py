"""Makes lock-and-key games from a seed: to start from, and to measure the prover with."""

from waypoints.generating.planning import Plan, Shape, plan_game
from waypoints.generating.writing import write_plan

__all__ = ["Plan", "Shape", "plan_game", "write_plan"]
