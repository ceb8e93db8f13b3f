"""The tools of `play --dev`, less their pictures."""
