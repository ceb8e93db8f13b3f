"""Gathers the names that programs import from `waypoints`. Those that need Panda3D or the prover are in
`__init__.py`.
"""

from blackboard import Event, Record, Slot, Subscription
from fsm import (
    Arguments,
    Block,
    Call,
    Condition,
    Context,
    Duration,
    Formula,
    LoadError,
    Many,
    Model,
    Problem,
    Prose,
    RunError,
    Wording,
)
from fsm.types import BOOL, FLOAT, INT, TEXT
from waypoints.core.extensions import Extensions
from waypoints.core.fields import Color, ItemName, ObjectName, Position, WaypointName
from waypoints.core.inputs import Refused, Verb
from waypoints.features.built_in import load_game
from waypoints.features.game import Game
from waypoints.features.movement.agent import MoveListener, Stage
from waypoints.features.objects.game_object import GameObject
from waypoints.features.objects.kinds import Component, Kind, Property, System, takes_input
from waypoints.features.speech.lines import Said
from waypoints.features.world import World
from waypoints.saves import Save, SaveError, capture, read_save, resume, write_save
from waypoints.tools.playthroughs.running import PlaythroughFailed, run_playthrough
from waypoints.tools.playthroughs.script import load_playthroughs

__all__ = [
    "BOOL",
    "FLOAT",
    "INT",
    "TEXT",
    "Arguments",
    "Block",
    "Call",
    "Color",
    "Component",
    "Condition",
    "Context",
    "Duration",
    "Event",
    "Extensions",
    "Formula",
    "Game",
    "GameObject",
    "ItemName",
    "Kind",
    "LoadError",
    "Many",
    "Model",
    "MoveListener",
    "ObjectName",
    "PlaythroughFailed",
    "Position",
    "Problem",
    "Property",
    "Prose",
    "Record",
    "Refused",
    "RunError",
    "Said",
    "Save",
    "SaveError",
    "Slot",
    "Stage",
    "Subscription",
    "System",
    "Verb",
    "WaypointName",
    "Wording",
    "World",
    "capture",
    "load_game",
    "load_playthroughs",
    "read_save",
    "resume",
    "run_playthrough",
    "takes_input",
    "write_save",
]
