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
from waypoints.core.fields import Color, ItemName, ObjectName, Position, WaypointName
from waypoints.engine.agent import MoveListener
from waypoints.engine.objects import GameObject
from waypoints.engine.records import Said, Stage
from waypoints.engine.world import Refused, World
from waypoints.game.definitions import Game
from waypoints.game.extensions import Extensions
from waypoints.game.kinds import Component, Kind, Property, System, takes_input
from waypoints.loading import load_game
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
