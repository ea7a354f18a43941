"""Builds a skeleton in Spine 4.2's JSON. Everything is given where it lies in the setup pose, in world units."""

import cmath
import json
import math
from collections import namedtuple

from shapes import polygon


class Bone(namedtuple("Bone", "index origin axis length")):
    def local(self, point):
        return (point - self.origin) / self.axis

    def distance(self, point):
        local = self.local(point)
        return abs(local - min(max(local.real, 0), self.length))


class Rig:
    def __init__(self):
        self.bones = {"root": Bone(0, 0j, 1, 0)}
        self.pictures = {}
        self._slot_bones = {}
        self._skins = {}
        self._file = {"skeleton": {"spine": "4.2.00"}, "bones": [{"name": "root"}], "slots": []}

    def chain(self, parent, names, joints):
        """Bones from each of the joints to the next, each the child of the one before."""
        points = polygon(joints)
        for name, start, end in zip(names.split(), points, points[1:]):
            bone = Bone(len(self.bones), start, (end - start) / abs(end - start), abs(end - start))
            place = _place(self.bones[parent], start, bone.axis)
            self._file["bones"].append({"name": name, "parent": parent, "length": bone.length, **place})
            self.bones[name] = bone
            parent = name

    def slot(self, name, bone, shows=None, **options):
        """Slots are drawn in the order they are made. Each shows the attachment of its own name, unless told."""
        self._slot_bones[name] = self.bones[bone]
        attachment = {} if shows == "" else {"attachment": shows or name}
        self._file["slots"].append({"name": name, "bone": bone, **attachment, **options})

    def constraint(self, kind, name, **options):
        order = sum(len(self._file.get(each, [])) for each in ("ik", "physics"))
        self._file.setdefault(kind, []).append({"name": name, "order": order, **options})

    def region(self, slot, picture, skin="default", name=None, in_bone=False):
        """With `in_bone`, the picture was drawn along the bone's x axis instead of in the world."""
        left, bottom, right, top = picture.box()
        centre = complex(left + right, bottom + top) / 2
        place = {"x": centre.real, "y": centre.imag} if in_bone else _place(self._slot_bones[slot], centre, 1)
        self._show(skin, slot, name or slot, picture, place)

    def mesh(self, slot, picture, bones, columns, rows, skin="default"):
        """A grid over the picture. Each vertex follows the two nearest of the bones."""
        left, bottom, right, top = picture.box()
        cells = _grid(columns, rows)
        uvs, vertices, triangles = [], [], []
        for column, row in cells:
            u, v = column / columns, row / rows
            uvs += [u, v]
            vertices += self._weights(complex(left + (right - left) * u, top + (bottom - top) * v), bones.split())
            if column < columns and row < rows:
                corners = (0, 0), (0, 1), (1, 1), (1, 1), (1, 0), (0, 0)
                triangles += [cells.index((column + x, row + y)) for x, y in corners]
        mesh = {"type": "mesh", "uvs": uvs, "triangles": triangles, "vertices": vertices, "hull": 2 * (columns + rows)}
        self._show(skin, slot, slot, picture, mesh)

    def hit_box(self, slot, outline):
        points = [self._slot_bones[slot].local(point) for point in polygon(outline)]
        vertices = [value for point in points for value in (point.real, point.imag)]
        self.attach("default", slot, slot, {"type": "boundingbox", "vertexCount": len(points), "vertices": vertices})

    def attach(self, skin, slot, name, attachment):
        self._skins.setdefault(skin, {}).setdefault(slot, {})[name] = attachment

    def write(self, path, clips):
        skins = [{"name": name, "attachments": slots} for name, slots in self._skins.items()]
        events = {key["name"]: {} for clip in clips.values() for key in clip.timelines.get("events", [])}
        animations = {name: clip.timelines for name, clip in clips.items()}
        document = {**self._file, "skins": skins, "events": events, "animations": animations}
        path.write_bytes((_format(_rounded(document)) + "\n").encode())

    def _show(self, skin, slot, name, picture, attachment):
        left, bottom, right, top = picture.box()
        path = name if skin == "default" else f"{skin}/{name}"
        self.pictures[path] = picture
        self.attach(skin, slot, name, {**attachment, "path": path, "width": right - left, "height": top - bottom})

    def _weights(self, point, names):
        near, far = sorted((self.bones[name] for name in names), key=lambda bone: bone.distance(point))[:2]
        share = round(1 / (1 + ((near.distance(point) + 4) / (far.distance(point) + 4)) ** 3), 2)
        influences = [(near, share), (far, 1 - share)] if share < 0.95 else [(near, 1)]
        record = [len(influences)]
        for bone, weight in influences:
            record += [bone.index, bone.local(point).real, bone.local(point).imag, weight]
        return record


def _place(bone, point, axis):
    local = bone.local(point)
    return {"x": local.real, "y": local.imag, "rotation": math.degrees(cmath.phase(axis / bone.axis))}


def _grid(columns, rows):
    """The format wants the outline first, in order."""
    outline = [(0, row) for row in range(rows)] + [(column, rows) for column in range(columns)]
    outline += [(columns - column, rows - row) for column, row in outline]
    return outline + [(column, row) for column in range(1, columns) for row in range(1, rows)]


def _rounded(value):
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_rounded(item) for item in value]
    if isinstance(value, float):
        return int(round(value, 3)) if round(value, 3).is_integer() else round(value, 3)
    return value


def _format(value, indent=""):
    """JSON with one bone, slot, attachment or key to a line."""
    flat, inner = json.dumps(value), indent + "\t"
    if "{" not in flat[1:]:
        return flat
    if isinstance(value, dict):
        lines = [f"{inner}{json.dumps(key)}: {_format(item, inner)}" for key, item in value.items()]
    else:
        lines = [inner + _format(item, inner) for item in value]
    return flat[0] + "\n" + ",\n".join(lines) + "\n" + indent + flat[-1]
