"""Builds tests/files/study.glb. Run it inside Blender: blender --background --python art/blender_study.py"""

import math
from pathlib import Path

import bpy

bpy.ops.wm.read_factory_settings(use_empty=True)


def box(name, at, size, color):
    bpy.ops.mesh.primitive_cube_add(size=1, location=at)
    made = bpy.context.object
    made.name, made.scale = name, size
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    material.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (*color, 1)
    made.data.materials.append(material)
    return made


def empty(name, at, heading=0):
    bpy.ops.object.empty_add(location=at, rotation=(0, 0, math.radians(heading)))
    bpy.context.object.name = name


def name_action(animated, name):
    animated.animation_data.action.name = name


box("Floor", (0, 3, -0.05), (10, 10, 0.1), (0.5, 0.45, 0.4))
box("Wall.001", (0, 6, 1.5), (10, 0.1, 3), (0.7, 0.7, 0.7))
empty("Start", (0, 0, 0))
empty("By the door", (-2, 3, 0), heading=30)
empty("Behind the wall", (0, 7, 0))

# A door whose origin is on its hinge, with a knob as its child.
door = box("Front Door", (-2, 5.5, 1), (1, 0.1, 2), (0.8, 0.05, 0.05))
bpy.ops.object.transform_apply(location=False, rotation=False)
bpy.context.scene.cursor.location = (-2.5, 5.5, 0)
bpy.ops.object.origin_set(type="ORIGIN_CURSOR")
knob = box("Knob", (-1.6, 5.4, 1), (0.1, 0.1, 0.1), (0.9, 0.7, 0.1))
knob.parent, knob.matrix_parent_inverse = door, door.matrix_world.inverted()

# An object animation: the crate rises two metres in a second.
crate = box("Crate", (2, 4, 0.5), (1, 1, 1), (0.05, 0.1, 0.8))
for frame, height in ((0, 0.5), (24, 2.5)):
    crate.location.z = height
    crate.keyframe_insert("location", frame=frame)
crate.location.z = 0.5
name_action(crate, "Rise")

# A skinned animation: the post lies down.
post = box("Post", (0, 4, 1), (0.4, 0.4, 2), (0.05, 0.7, 0.1))
bpy.ops.object.transform_apply()
bpy.ops.object.armature_add(location=(0, 4, 0))
rig = bpy.context.object
rig.name = "TrackedRig"
post.parent, post.matrix_parent_inverse = rig, rig.matrix_world.inverted()
post.vertex_groups.new(name="Bone").add(range(8), 1, "REPLACE")
post.modifiers.new("Skin", "ARMATURE").object = rig
bone = rig.pose.bones["Bone"]
bone.rotation_mode = "XYZ"
for frame, angle in ((0, 0), (24, math.pi / 2)):
    bone.rotation_euler.z = angle
    bone.keyframe_insert("rotation_euler", frame=frame)
name_action(rig, "Fall")

bpy.ops.object.light_add(type="POINT", location=(0, 2.5, 2.8))
bpy.context.object.name, bpy.context.object.data.energy = "Lamp", 1000  # As in Blender's default scene.

bpy.context.scene.frame_set(0)
target = Path(__file__).resolve().parent.parent / "tests" / "files" / "study.glb"
bpy.ops.export_scene.gltf(filepath=str(target), export_lights=True)
