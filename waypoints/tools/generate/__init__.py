"""Makes lock-and-key games from a seed: to start from, and to measure the prover with."""

from waypoints.tools.generate.planning import Plan, Shape, plan_game
from waypoints.tools.generate.writing import write_plan

__all__ = ["Plan", "Shape", "plan_game", "write_plan"]
