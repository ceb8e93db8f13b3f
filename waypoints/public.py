"""The names that programs import from `waypoints`, but for `WaypointVisual`, which needs Panda3D."""

from blackboard import Event, Record, Subscription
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
from waypoints.engine.agent import MoveListener
from waypoints.engine.objects import GameObject
from waypoints.engine.records import Said, Stage
from waypoints.engine.world import Refused, World
from waypoints.game.definitions import Game
from waypoints.game.extensions import Extensions
from waypoints.game.fields import Color, ItemName, ObjectName, Position, WaypointName
from waypoints.game.kinds import Component, Kind, Property, System, takes_input
from waypoints.loading import load_game
from waypoints.playthroughs import PlaythroughFailed, load_playthroughs, run_playthrough
from waypoints.saves import Save, SaveError, capture, read_save, resume, write_save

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
    "Stage",
    "Subscription",
    "System",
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
