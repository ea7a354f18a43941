"""The hero: IK legs, a weighted cape and plume on springs, and three outfits."""

import hero_art as art
from clip import Clip, opposite, wave
from rig import Rig

SIDES = "back", "front"


def build():
    rig = Rig()
    _bones(rig)
    _slots(rig)
    _constraints(rig)
    _shared_parts(rig)
    _outfit(rig, "default", art.SQUIRE, art.hair(), art.ponytail(), art.sword(4, art.MAIL))
    _outfit(rig, "knight", art.KNIGHT, art.helmet(), art.plume(), art.sword(5.5, art.GOLD))
    _outfit(rig, "ranger", art.RANGER, art.hood(), art.feather(), art.spear())
    rig.region("shield", art.shield(), "knight")
    rig.region("quiver", art.quiver(), "ranger")
    return rig, {"idle": _idle(), "walk": _walk(), "run": _run(), "attack": _attack()}


def _bones(rig):
    rig.chain("root", "hip", "0,64 10,64")
    rig.chain("hip", "torso head", "0,70 0,118 0,178")
    rig.chain("head", "plume-1 plume-2", "-4,184 -26,195 -50,176")
    rig.chain("torso", "cape-1 cape-2 cape-3", "-10,116 -16,88 -21,59 -26,30")
    rig.chain("torso", "arm-back forearm-back hand-back", "11,105 19,88 30,77 42,77")
    rig.chain("torso", "arm-front forearm-front", "-11,104 -17,86 -7,71")
    rig.chain("forearm-front", "hand-front", "-7,71 4,76")
    rig.chain("hip", "thigh-back shin-back", "7,62 15,37 10,12")
    rig.chain("hip", "thigh-front shin-front", "-7,62 -2,37 -10,12")
    rig.chain("root", "foot-back", "10,12 26,12")
    rig.chain("root", "foot-front", "-10,12 6,12")
    rig.chain("hip", "slash", "4,100 24,100")


def _slots(rig):
    rig.slot("shadow", "root")
    rig.slot("cape", "cape-1")
    rig.slot("quiver", "torso")
    for name in "arm-back", "forearm-back", "hand-back":
        rig.slot(name, name, color="d8d4e4ff")
    rig.slot("shield", "forearm-back")
    for side, color in zip(SIDES, ("d8d4e4ff", "ffffffff")):
        for part in "thigh", "shin", "foot":
            rig.slot(f"{part}-{side}", f"{part}-{side}", color=color)
    rig.slot("torso", "torso")
    rig.slot("skirt", "hip")
    rig.slot("plume", "plume-1")
    for name in "head", "eyes", "headgear":
        rig.slot(name, "head")
    rig.slot("collar", "torso")
    rig.slot("slash", "slash", shows="", blend="additive")
    rig.slot("arm-front", "arm-front")
    rig.slot("forearm-front", "forearm-front")
    for name in "weapon", "hand-front", "tip":
        rig.slot(name, "hand-front")
    rig.slot("hitbox", "hip")


def _constraints(rig):
    for side in SIDES:
        bones = [f"thigh-{side}", f"shin-{side}"]
        rig.constraint("ik", f"leg-{side}", bones=bones, target=f"foot-{side}", bendPositive=False)
    for bone in "cape-2", "cape-3", "plume-2":
        rig.constraint("physics", bone, bone=bone, rotate=1, inertia=0.3, strength=140, damping=0.86, limit=400)


def _shared_parts(rig):
    rig.region("shadow", art.ground_shadow(34))
    rig.region("head", art.face())
    rig.region("eyes", art.eyes())
    rig.region("eyes", art.eyes(closed=True), name="eyes-closed")
    rig.region("slash", art.slash(), in_bone=True)
    rig.attach("default", "tip", "tip", {"type": "point", "x": art.WEAPON_REACH})
    rig.hit_box("hitbox", "-22,0 24,0 24,112 36,140 28,180 -18,180 -30,140 -22,112")


def _outfit(rig, skin, outfit, headgear, plume, weapon):
    rig.region("headgear", headgear, skin)
    rig.region("weapon", weapon, skin, in_bone=True)
    rig.mesh("plume", plume, "head plume-1 plume-2", 3, 2, skin)
    rig.mesh("cape", art.cape(outfit), "cape-1 cape-2 cape-3", 2, 6, skin)
    for part, draw in {"torso": art.torso, "skirt": art.skirt, "collar": art.collar}.items():
        rig.region(part, draw(outfit), skin)
    limbs = {"arm": art.upper_arm, "forearm": art.forearm, "hand": art.hand}
    limbs |= {"thigh": art.thigh, "shin": art.shin, "foot": art.foot}
    for side in SIDES:
        for part, draw in limbs.items():
            rig.region(f"{part}-{side}", draw(outfit, rig.bones[f"{part}-{side}"]), skin)


def _stride(clip, x, y, roll):
    """One foot's path under its hip joint, from the moment that it lands. The other follows half a cycle later."""
    clip.translate("foot-front", [value + 3 for value in x], y)
    clip.rotate("foot-front", roll)
    clip.translate("foot-back", [value - 3 for value in opposite(x)], opposite(y))
    clip.rotate("foot-back", opposite(roll))
    clip.event("footstep", 0, clip.duration / 2)


def _flutter(clip, lift, swing, cycles):
    """A ripple that runs down the cape and the plume."""
    for i, bone in enumerate(("cape-1", "cape-2", "cape-3")):
        clip.rotate(bone, wave(-lift / (1 + 2 * i), swing * (1 + 0.6 * i), 0.2 * i, cycles))
    clip.rotate("plume-1", wave(-lift / 8, swing, 0.3, cycles))


def _idle():
    clip = Clip(2)
    clip.translate("hip", [0], wave(-1.4, 1.2))
    clip.rotate("torso", wave(-1, 1.2, 0.08))
    clip.rotate("head", wave(1, 1.8, 0.2))
    clip.rotate("arm-front", wave(2, -3, 0.15))
    clip.rotate("hand-front", wave(0, 3, 0.3))
    clip.rotate("arm-back", wave(0, 4, 0.15))
    _flutter(clip, 4, 2.5, 1)
    clip.show("eyes", {0: "eyes", 1.3: "eyes-closed", 1.42: "eyes"})
    return clip


def _walk():
    """The planted foot moves at 90 units a second."""
    clip = Clip(0.8)
    _stride(clip, [18, 9, 0, -9, -18, -14, 1, 15], [2, 0, 0, 0, 5, 9, 9, 6], [18, 0, 0, 0, -22, -38, -12, 12])
    clip.translate("hip", [0], wave(-2, -2, 0.12, 2))
    clip.rotate("torso", wave(-4, -1.2, 0.2, 2))
    clip.rotate("head", wave(3, -1.6, 0.38, 2))
    clip.rotate("arm-front", wave(2, -20, 0.04))
    clip.rotate("forearm-front", wave(8, -8, 0.14))
    clip.rotate("hand-front", wave(-4, 12, 0.08))
    clip.rotate("arm-back", wave(-8, 18, 0.04))
    _flutter(clip, 10, 3, 2)
    return clip


def _run():
    """The planted foot moves at 280 units a second."""
    clip = Clip(0.56)
    roll = [12, 0, -26, -70, -95, -55, -8, 20]
    _stride(clip, [20, 0, -20, -35, -30, -8, 18, 29], [1, 0, 4, 20, 32, 24, 20, 13], roll)
    clip.translate("hip", [2], wave(-2, -4.5, 0.22, 2))
    clip.rotate("hip", wave(-6, 2))
    clip.rotate("torso", wave(-10, -2, 0.3, 2))
    clip.rotate("head", wave(11, -2.5, 0.48, 2))
    clip.rotate("arm-front", wave(4, -42))
    clip.rotate("forearm-front", wave(36, -10, 0.1))
    clip.rotate("hand-front", wave(-24, 26, 0.04))
    clip.rotate("arm-back", wave(-10, 38))
    clip.rotate("forearm-back", wave(24, 10, 0.1))
    _flutter(clip, 36, 6, 2)
    return clip


def _attack():
    """The poses: at rest, wound up, held, striking, followed through, recovering, at rest."""
    clip = Clip(times=[0, 0.18, 0.26, 0.34, 0.42, 0.56, 0.8])
    clip.translate("hip", [0, -6, -7, 12, 15, 13, 0], [0, -2, -1, -7, -10, -8, 0])
    clip.translate("foot-back", [0, 0, 8, 26, 26, 26, 0], [0, 3, 9, 0, 0, 0, 0])
    clip.rotate("torso", [0, 10, 13, -14, -20, -16, 0])
    clip.rotate("head", [0, -4, -6, 6, 11, 9, 0])
    clip.rotate("arm-front", [0, 200, 212, 112, 88, 84, 0])
    clip.rotate("forearm-front", [0, -10, -4, -42, -46, -40, 0])
    clip.rotate("hand-front", [0, -88, -88, -62, -72, -66, 0])
    clip.rotate("arm-back", [0, 24, 30, -30, -46, -38, 0])
    clip.rotate("cape-1", [0, -6, -8, -12, -20, -6, 0])
    clip.rotate("slash", [100, 100, 100, 32, -2, -8, -8])
    clip.alpha("slash", [0, 0, 0, 1, 0.7, 0, 0])
    clip.show("slash", {0: None, 0.28: "slash", 0.56: None})
    clip.event("strike", 0.34)
    return clip
