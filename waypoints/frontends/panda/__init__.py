"""The front ends that draw with Panda3D: the window, stereo, the headset, films, and `attach`.

`game_view.py` is common to them all: it applies the presenter's changes to a `SceneGraph`, and turns a
ray and a press into messages. Each front end adds only its devices and its loop of frames. No rule of a
game ever reads from here.
"""
