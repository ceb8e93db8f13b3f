"""Generates lock-and-key games from a seed, for `waypoints new --generate` and the prover's benchmarks."""
