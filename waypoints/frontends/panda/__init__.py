"""All of Panda3D. The view is a projection of the world: it reads the store, and only paces moves."""
