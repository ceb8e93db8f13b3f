"""`waypoints map`: a game's floor plans, machines, events and puzzles, as a web page or a graph."""
