"""The Panda3D window of `play --dev`, with its text panels and its wiring overlay."""
