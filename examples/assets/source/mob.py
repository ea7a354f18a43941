"""The mob: a cross toadstool of plain quads, with one bone to a limb."""

from clip import Clip, opposite, wave
from hero_art import ground_shadow
from paint import Picture, rgb, shaded
from palette import CREAM, DARK, WHITE
from rig import Rig
from shapes import blob, ellipse, line, moved, polygon

STALK = rgb("f1dfbb")
CAP = rgb("a04fc4")


def build():
    rig = Rig()
    rig.chain("root", "body cap", "0,22 0,72 0,112")
    rig.chain("body", "arm-back", "18,46 33,32")
    rig.chain("body", "arm-front", "-17,45 -27,27")
    rig.chain("root", "leg-back", "10,24 10,2")
    rig.chain("root", "leg-front", "-9,24 -9,2")
    rig.slot("shadow", "root")
    rig.region("shadow", ground_shadow(32))
    parts = [
        ("arm-back", "arm-back", _arm(rig.bones["arm-back"], shaded(STALK, 0.5))),
        ("leg-back", "leg-back", _leg(10, shaded(STALK, 0.8))),
        ("leg-front", "leg-front", _leg(-9, shaded(STALK, 0.3))),
        ("body", "body", _body()),
        ("face", "body", _face()),
        ("cap", "cap", _cap()),
        ("arm-front", "arm-front", _arm(rig.bones["arm-front"], STALK)),
    ]
    for slot, bone, picture in parts:
        rig.slot(slot, bone)
        rig.region(slot, picture)
    rig.region("face", _dead_face(), name="face-dead")
    rig.slot("hitbox", "body")
    rig.hit_box("hitbox", "-26,0 28,0 28,66 48,74 30,112 -28,112 -48,74 -26,66")
    return rig, {"idle": _idle(), "walk": _walk(), "die": _die()}


def _arm(bone, color):
    return Picture().solid(moved(line("0,0 10,-1 18,1", 9, 9, 12), bone.origin, bone.axis), color, depth=3)


def _leg(x, color):
    return Picture().solid(moved(blob("-6,26 6,26 6,12 13,7 13,1.5! -6,1.5! -7,12"), x), color, depth=3)


def _body():
    stalk = blob("-17,80 -22,56 -26,32 -17,17 2,14 21,18 28,33 24,57 19,80")
    picture = Picture().solid(stalk, STALK, depth=7)
    return picture.fill(ellipse(0, 74, 34, 12), shaded(STALK), within=stalk)


def _face():
    picture = Picture(ink=1.1)
    for eye, x in (blob("-5,56! 8,51! 6,44 -2,44"), 3.4), (blob("14,51! 24,56! 23,45 16,44"), 20.4):
        picture.solid(eye, rgb("ffe45e"), depth=0).fill(ellipse(x, 49, 2, 3.6), DARK, within=eye)
    picture.fill(line("-7,58 9,51.5", 2, 3), DARK).fill(line("13,51.5 25,58", 3, 2), DARK)
    mouth = blob("1,30! 5,36 12,37.5 18,36 21,30! 11,30.6")
    picture.solid(mouth, rgb("6b2340"), depth=0)
    return picture.fill(polygon("4,30 6.5,35 9,30.4"), WHITE).fill(polygon("14,30.4 16.5,35 19,30"), WHITE)


def _dead_face():
    picture = Picture().solid(ellipse(11, 32, 3.4, 4.4), rgb("6b2340"), depth=0)
    for x in 1, 19:
        for slope in 4, -4:
            picture.fill(line(f"{x - 4},{49 - slope} {x + 4},{49 + slope}", 2.4), DARK)
    return picture


def _cap():
    dome = blob("-50,72 -43,94 -22,113 4,118 29,110 47,91 52,74 34,68 2,67 -30,65")
    picture = Picture().solid(dome, CAP, depth=8)
    for spot in (-24, 95, 10, 8, 35), (10, 104, 11, 7, -8), (33, 85, 8, 7, -40), (-2, 81, 7, 5.5), (-43, 77, 6, 5):
        picture.fill(moved(ellipse(*spot), -1.2j), shaded(CAP), within=dome).fill(ellipse(*spot), CREAM, within=dome)
    return picture


def _idle():
    clip = Clip(1.4)
    clip.scale("body", wave(1, 0.035), wave(1, -0.025))
    clip.rotate("cap", wave(0, 3, 0.2))
    clip.rotate("arm-front", wave(0, -7, 0.12))
    clip.rotate("arm-back", wave(0, 7, 0.12))
    return clip


def _walk():
    """About 70 units a second."""
    clip = Clip(0.6)
    swing, lift = wave(0, 30), [0, 0, 0, 1, 5, 4]
    for leg, phase in ("leg-front", list), ("leg-back", opposite):
        clip.rotate(leg, phase(swing))
        clip.translate(leg, [0], phase(lift))
    clip.translate("body", [0], wave(1, -2.2, 0.1, 2))
    clip.rotate("body", wave(-4, 4, 0.1))
    clip.rotate("cap", wave(1, 5, 0.28))
    clip.rotate("arm-front", wave(8, -30))
    clip.rotate("arm-back", wave(0, 26))
    return clip


def _die():
    """The poses: standing, struck, in the air, landing, bouncing, still."""
    clip = Clip(times=[0, 0.08, 0.26, 0.46, 0.58, 0.8])
    clip.translate("body", [0, -4, -14, -22, -25, -26], [0, 2, 24, 0, 6, 2])
    clip.rotate("body", [0, 14, 52, 90, 84, 88])
    clip.translate("cap", [0, 2, 16, 22, 24, 24], [0, 0, -4, 2, 0, -4])
    clip.rotate("cap", [0, -12, -10, -34, -56, -62])
    clip.rotate("arm-front", [0, 60, 130, 70, 50, 30])
    clip.rotate("arm-back", [0, 50, 80, 10, 30, -20])
    for leg, slide, rise in ("leg-front", -15, -8), ("leg-back", -34, 10):
        x = [slide * share for share in (0, 0.1, 0.5, 0.9, 1, 1)]
        clip.translate(leg, x, [0, 1, 25 + rise * 0.7, rise, rise + 6, rise])
        clip.rotate(leg, [0, 20, 70, 110, 84, 80])
    clip.show("face", {0: "face-dead"})
    return clip
