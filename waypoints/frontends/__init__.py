"""The ways to play. Each draws what the presenter describes, and tells it what the player does."""
