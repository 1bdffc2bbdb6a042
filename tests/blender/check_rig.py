"""Makes a character in Blender, has Sinew move it, and measures the result in Blender.

blender --background --python-exit-code 1 --python check_rig.py -- SINEW [PICTURE]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import bpy
import numpy as np
from io_anim_bvh import import_bvh
from mathutils import Matrix, Vector

# Debian's importers are older than its NumPy and its Python.
np.bool = bool
import_bvh.open = lambda path, mode: Path(path).open()

SINEW, *PICTURE = (str(Path(word).resolve()) for word in sys.argv[sys.argv.index("--") + 1 :])
FPS = 25
# A stocky figure of 1.3 m in an A-pose, with short thighs and large feet. It faces -y, and is in centimetres.
# Each bone has its parent, its head, its tail and the radius of its flesh.
TRUNK = {
    "Hips": (None, (0, 0, 62), (0, 0, 72), 15),
    "Spine": ("Hips", (0, 0, 72), (0, 0, 86), 15),
    "Spine1": ("Spine", (0, 0, 86), (0, 0, 104), 17),
    "Neck": ("Spine1", (0, 0, 104), (0, 0, 110), 5),
    "Head": ("Neck", (0, 0, 110), (0, 0, 130), 11),
}
LEFT = {
    "Shoulder": ("Spine1", (4, 0, 100), (19, 0, 100), 5),
    "Arm": ("Shoulder", (19, 0, 100), (37, 1, 84), 5),
    "ForeArm": ("Arm", (37, 1, 84), (45, -1, 77), 4.5),
    "ForeArmTwist": ("ForeArm", (45, -1, 77), (53, -3, 70), 4),
    "Hand": ("ForeArmTwist", (53, -3, 70), (61, -5, 63), 4),
    "UpLeg": ("Hips", (10, 0, 58), (11, -1, 37), 6.5),
    "Leg": ("UpLeg", (11, -1, 37), (12, 1, 9), 5),
    "Foot": ("Leg", (12, 1, 9), (12, -14, 2.5), 3),
    "ToeBase": ("Foot", (12, -14, 2.5), (12, -19, 2.5), 2.5),
}


def reset():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = FPS


def all_bones():
    bones = dict(TRUNK)
    for side, sign in (("Left", 1), ("Right", -1)):
        for name, (parent, head, tail, radius) in LEFT.items():
            ends = [(sign * x, y, z) for x, y, z in (head, tail)]
            bones[side + name] = (parent if parent in TRUNK else side + parent, *ends, radius)
    return bones


def make_character(path):
    reset()
    bpy.ops.object.armature_add(enter_editmode=True)
    armature = bpy.context.object
    edit = armature.data.edit_bones
    edit.remove(edit[0])
    for index, (name, (parent, head, tail, _)) in enumerate(all_bones().items()):
        bone = edit.new("mixamorig:" + name)
        bone.head, bone.tail, bone.roll = head, tail, 0.4 * index
        bone.parent = edit.get(f"mixamorig:{parent}")
    bpy.ops.object.mode_set(mode="OBJECT")
    for name, (_, head, tail, radius) in all_bones().items():
        along = Vector(tail) - Vector(head)
        turn = along.to_track_quat("Z", "Y").to_euler()
        middle = Vector(head) + along / 2
        bpy.ops.mesh.primitive_cylinder_add(
            vertices=10, radius=radius, depth=along.length, location=middle, rotation=turn
        )
        flesh = bpy.context.object
        flesh.vertex_groups.new(name="mixamorig:" + name).add(range(len(flesh.data.vertices)), 1, "REPLACE")
    bpy.ops.object.select_by_type(type="MESH")
    bpy.ops.object.join()
    flesh.parent = armature
    flesh.modifiers.new("skin", "ARMATURE").object = armature
    armature.scale = (0.01, 0.01, 0.01)
    bpy.ops.export_scene.gltf(filepath=path)


def joints_over_time(armature, frames):
    """Each bone's head, a row a frame."""
    rows = []
    for frame in frames:
        bpy.context.scene.frame_set(frame)
        rows.append([armature.matrix_world @ bone.head for bone in armature.pose.bones])
    places = np.array(rows)
    return {bone.name.split(":")[-1].split(".")[0]: places[:, i] for i, bone in enumerate(armature.pose.bones)}


def load(path, frames):
    reset()
    if path.endswith(".bvh"):
        axes = Matrix.Rotation(np.pi / 2, 4, "X")
        import_bvh.load(bpy.context, path, global_matrix=axes, rotate_mode="QUATERNION")
        frames = [frame + 1 for frame in frames]
    else:
        bpy.ops.import_scene.gltf(filepath=path)
    people = [joints_over_time(thing, frames) for thing in bpy.data.objects if thing.type == "ARMATURE"]
    return sorted(people, key=lambda joints: joints["Hips"][-1, 0])


def direction(joints, start, end):
    way = joints[end] - joints[start]
    return way / np.linalg.norm(way, axis=1, keepdims=True)


def check_character(own, other):
    """Wherever Sinew's toes stay still on the ground, the character's must too."""
    size = np.linalg.norm(other["LeftFoot"][0] - other["LeftLeg"][0]) / np.linalg.norm([1, 2, 28])
    for side in ("Left", "Right"):
        toes = side + "ToeBase"
        still = np.linalg.norm(np.diff(own[toes], axis=0), axis=1) < 2e-4
        slip = np.linalg.norm(np.diff(other[toes], axis=0), axis=1)[still].max()
        height = np.abs(other[toes][1:, 2][still] - 2.5 * size).max()
        arms = direction(own, side + "Arm", side + "ForeArm") * direction(other, side + "Arm", side + "ForeArm")
        print(f"{side}: still for {still.mean():.0%}, slips {1e3 * slip:.2f} mm a frame, {1e3 * height:.2f} mm off")
        assert still.mean() > 0.15 and slip < 1e-3 and height < 3e-3 and arms.sum(axis=1).min() > 0.999
    assert np.linalg.norm((own["Hips"] - other["Hips"])[:, :2], axis=1).max() < 0.03


def draw(path):
    scene = bpy.context.scene
    scene.frame_set(66)
    bpy.ops.mesh.primitive_plane_add(size=60)
    bpy.ops.object.light_add(type="SUN", rotation=(0.8, 0.3, 0.5))
    bpy.context.object.data.energy = 3
    bpy.ops.object.camera_add(location=(8.5, -6.5, 2), rotation=(1.42, 0, 0.5))
    scene.camera = bpy.context.object
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 4, False
    scene.render.resolution_x, scene.render.resolution_y, scene.render.filepath = 900, 450, path
    bpy.ops.render.render(write_still=True)


with tempfile.TemporaryDirectory() as folder:
    rows = [f"{t},1,{1.3 * t},{0.02 * t * t},1.78\n{t},2,{2.6 * t},1,1.5" for t in range(6)]
    Path(folder, "two.csv").write_text("time,id,x/m,y/m,height\n" + "\n".join(rows))
    make_character(f"{folder}/character.glb")
    for options in (["-o", "own", "--bvh"], ["-o", "other", "--rig", "character.glb"]):
        subprocess.run([SINEW, "crowd", "two.csv", *options], cwd=folder, check=True)
    frames = range(120)
    people = load(f"{folder}/own/scene-humanoid.glb", frames)
    assert len(people) == 2
    for number, person in enumerate(people, 1):
        (from_bvh,) = load(f"{folder}/own/motion-humanoid-{number}.bvh", frames)
        assert max(np.abs(person[name] - from_bvh[name]).max() for name in person) < 1e-3
    for person, character in zip(people, load(f"{folder}/other/scene-humanoid.glb", frames), strict=True):
        check_character(person, character)
    if PICTURE:
        draw(*PICTURE)
