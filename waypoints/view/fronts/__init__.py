"""The devices: a window, a preview of both eyes, and a headset."""
