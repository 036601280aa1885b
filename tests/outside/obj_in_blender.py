"""Runs in Blender, with its defaults. For each OBJ named after "--" it writes NAME_same.obj and
NAME_same.glb."""

import sys

import bpy

for path in sys.argv[sys.argv.index("--") + 1:]:
    stem = path.removesuffix(".obj")
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.wm.obj_import(filepath=path)
    bpy.ops.wm.obj_export(filepath=stem + "_same.obj")
    bpy.ops.export_scene.gltf(filepath=stem + "_same.glb")
