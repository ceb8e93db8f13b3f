"""How waypoints look."""
