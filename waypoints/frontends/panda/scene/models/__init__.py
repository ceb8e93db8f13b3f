"""Makes Panda3D nodes of the glTF files that `waypoints.core.gltf` reads, and plays their clips."""
