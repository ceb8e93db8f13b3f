"""Proves that no player can get stuck, by driving the real engine. docs/architecture.md has the method."""

from waypoints.prover.budget import Budget
from waypoints.prover.proof import Proof, Question, Verdict
from waypoints.prover.proving import prove

__all__ = ["Budget", "Proof", "Question", "Verdict", "prove"]
