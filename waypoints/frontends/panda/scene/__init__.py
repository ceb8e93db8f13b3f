"""A world's scenes as nodes: objects, models, light and the markers of waypoints."""
