"""The picture of the town: the camera, the scene, its light, and the labels over it."""
