"""The hero's pictures, drawn where they lie in the setup pose. Weapons are drawn along the hand's bone."""

from collections import namedtuple

from paint import Picture, faded, gradient, inked, lit, rgb, shaded
from palette import CREAM, DARK, GOLD, LEATHER, MAIL, RED, SKIN, STEEL, WHITE, WOOD
from shapes import blob, ellipse, line, moved, polygon, rectangle, stroke, turn

WEAPON_REACH = 82

Outfit = namedtuple("Outfit", "coat trim sleeve glove trousers boots cape")
SQUIRE = Outfit(rgb("3f86d1"), CREAM, CREAM, LEATHER, rgb("5a4a6b"), LEATHER, rgb("f0a63a"))
KNIGHT = Outfit(rgb("36509e"), GOLD, MAIL, STEEL, MAIL, STEEL, RED)
RANGER = Outfit(rgb("a86f42"), rgb("e3c889"), rgb("dfe0b4"), rgb("6d4630"), rgb("44564c"), rgb("6d4630"), rgb("4a9c54"))


def ground_shadow(radius):
    return Picture().fill(ellipse(0, 1, radius, radius / 6), faded(DARK, 0.3), blur=2)


def face():
    head = blob("-24,150 -16,171 6,177 27,168 34,148 32,131 21,120 2,118 -16,128")
    picture = Picture().solid(head, SKIN, depth=3)
    for cheek in ellipse(2, 133, 5.5, 3.2), ellipse(30, 133.5, 4, 3):
        picture.fill(cheek, rgb("ff7d78", 0.5), blur=1.2, within=head)
    picture.fill(line("19,138 20.6,135.6 18.6,134.4", 0.8, 1.4, 0.8), rgb("d98f72"))
    return picture.fill(line("12,129 17,126.8 22,128.6", 1, 1.8, 1), rgb("8a3b3f"))


def eyes(closed=False):
    picture = Picture()
    for x, width in (8, 3.9), (26, 3.2):
        if closed:
            picture.fill(line(f"{x - width},142 {x},140 {x + width},142", 1.2, 2, 1.2), DARK)
            continue
        eye = ellipse(x, 143, width, 6)
        picture.fill(eye, DARK).fill(ellipse(x, 138.6, width * 0.7, 2.6), rgb("5a79b8"), within=eye)
        picture.fill(ellipse(x + 1.1, 145.4, 1.5, 1.9), WHITE)
    for brow in "3,153 8,153.4 13,151.6", "23,151.8 27,153.2 30,153":
        picture.fill(line(brow, 1, 2, 1), DARK)
    return picture


def hair():
    color = rgb("b5532f")
    fringe = "40,155! 32,160! 28,155! 21,165! 13,156! 7,165! -2,153! -4,141!"
    mop = blob(f"-17,125! -28,139 -30,161 -17,179 6,185 29,177 {fringe} -9,148 -16,146 -18,136")
    picture = Picture().solid(ellipse(-12, 140, 5.5, 6.5), SKIN, depth=2).solid(mop, color, depth=6)
    picture.fill(line("-14,141 -11,142 -10,138", 1.2), rgb("d98f72"))
    for lock in "-14,168 -7,175 2,178", "9,178 18,176 25,171":
        picture.fill(line(lock, 0.5, 3, 0.5), lit(color))
    return picture


def ponytail():
    color = rgb("b5532f")
    tail = blob("-6,180! -8,193 -22,199 -39,191 -47,174 -54,160! -42,164! -41,154! -32,168 -27,180 -18,176!")
    picture = Picture().solid(tail, color, depth=5).fill(line("-15,191 -27,192 -38,180", 0.5, 2.6, 0.5), lit(color))
    return picture.solid(line("-18,181 -8,186", 5), SQUIRE.coat, depth=2)


def helmet():
    dome = blob("-12,119! -31,122! -30,134 -31,155 -21,177 4,186 28,178 37,157! 18,158 -1,157! -3,141 3,123!")
    picture = Picture().solid(dome, STEEL, depth=7)
    picture.solid(line("-33,123 -14,120 5,124", 7), GOLD, within=dome)
    picture.fill(line("-23,161 -17,173 -7,179", 1, 3.4, 1), WHITE)
    picture.solid(line("-2,184 -3,188", 10, 8), GOLD, depth=2)
    picture.solid(blob("-14,156 -7,168 14,177 38,181! 45,168! 38,157! 12,158 -4,152"), lit(STEEL, 0.6), depth=4)
    for x in 15, 22, 29, 36:
        picture.fill(line(f"{x},163 {x + 0.6},{168 + x / 6}", 2.6), inked(STEEL))
    return picture.solid(ellipse(-7, 159, 4), GOLD, depth=2)


def plume():
    color = KNIGHT.cape
    tips = "-58,172! -48,178! -47,161! -38,175! -32,166!"
    tuft = blob(f"0,186! 2,199 -9,208 -29,207 -47,195 {tips} -25,184 -13,190 -6,185!")
    picture = Picture().solid(tuft, color, depth=6)
    picture.fill(line("-5,199 -20,203 -38,195", 0.5, 2.6, 0.5), lit(color))
    return picture.fill(line("-12,195 -30,192 -43,177", 0.5, 1.8, 0.5), shaded(color, 1.3))


def hood():
    color = RANGER.cape
    fringe = blob("-8,150 0,170 24,172 36,155! 28,159! 24,155! 18,162! 11,156! 6,161! 0,150! -1,132! -7,138")
    opening = "42,159! 24,166 4,164 -6,149 -4,129 8,114!"
    cowl = blob(f"-14,114 -29,127 -35,146 -46,156! -32,168 -19,181 4,187 28,179 {opening}")
    picture = Picture().solid(fringe, rgb("f3cf6b"), depth=2).solid(cowl, color, depth=7)
    picture.fill(line("40,161 24,168.5 2,166 -8.5,149 -6.5,128 4,116", 3, 4.5, 3), lit(color), within=cowl)
    return picture.fill(line("-33,156 -25,152 -20,143", 0.5, 2, 0.5), shaded(color, 1.4))


def feather():
    vane = blob("-6,178! -10,195 -26,204 -52,203! -43,198! -45,195! -33,190! -34,187! -20,183")
    picture = Picture().solid(vane, CREAM, depth=3).fill(ellipse(-50, 202, 17), rgb("e2573f"), within=vane)
    return picture.fill(line("-7,180 -21,194 -44,201", 1.6, 0.5), inked(CREAM))


def torso(outfit):
    chest = blob("-12,118 -20,103 -18,82 -17,69! 18,69! 21,88 19,106 11,119")
    picture = Picture().solid(chest, outfit.coat, depth=6)
    if outfit is KNIGHT:
        picture.solid(blob("-12,117 -20,102 -16,83! 4,78 19,83! 23,99 13,117"), STEEL, depth=6)
        picture.fill(line("15,106 18,99 17,92", 1, 2.6, 1), WHITE)
        picture.solid(polygon("8,104 12.5,97 8,89 3.5,97"), GOLD, depth=2)
    elif outfit is RANGER:
        picture.solid(line("18,112 2,92 -19,78", 5), outfit.boots, within=chest)
        picture.solid(ellipse(7, 97.5, 2.6), GOLD, depth=1)
    else:
        picture.fill(line("10,112 11.5,92 10,72", 4.5), outfit.trim, within=chest)
        for y in 101, 92, 83:
            picture.fill(ellipse(11.3, y, 1.3), LEATHER)
    return picture


def skirt(outfit):
    cloth = blob("-17,75! -23,54! -10,50 10,50 24,55! 18,75!")
    picture = Picture().solid(cloth, outfit.coat, depth=4)
    picture.fill(line("-25,55.5 -10,51.5 10,51.5 26,57", 5), outfit.trim, within=cloth)
    picture.fill(line("9,68 11,50", 0.6, 1.8), inked(outfit.coat), within=cloth)
    picture.solid(line("-16,73.5 1,71.5 17,73.5", 6), shaded(LEATHER, 0.6), depth=2)
    return picture.solid(rectangle(5, 68.5, 13, 76), GOLD, depth=2).fill(rectangle(7.6, 71, 10.4, 73.6), inked(LEATHER))


def collar(outfit):
    picture = Picture().solid(line("-16,119 0,113.5 17,116", 9, 9, 6), outfit.cape, depth=3)
    return picture.solid(ellipse(11, 113, 3.6), GOLD, depth=2)


def cape(outfit):
    cloth = blob("-2,120! -18,117 -30,94 -41,60 -49,33! -38,32 -28,27 -16,30 -3,29! 2,70")
    picture = Picture().solid(cloth, outfit.cape, depth=0)
    picture.fill(cloth, gradient(-34 + 80j, faded(outfit.cape, 0), -6 + 72j, shaded(outfit.cape, 1.3)))
    for fold in "-21,100 -28,64 -35,30", "-14,90 -17,58 -19,28":
        picture.fill(line(fold, 0.5, 5), shaded(outfit.cape, 1.1), within=cloth)
    picture.fill(line("-19,113 -29,90 -40,54", 0.5, 2.6, 0.5), lit(outfit.cape), within=cloth)
    return picture.fill(line("-50,38 -38,37 -28,32 -16,35 -1,34", 2.6), outfit.trim, within=cloth)


def _along(bone, start, end, *widths):
    return stroke([bone.origin + bone.axis * bone.length * fraction for fraction in (start, end)], *widths)


def _across(bone, fraction, length, width):
    centre = bone.origin + bone.axis * bone.length * fraction
    return stroke([centre + bone.axis * side * length / 2 for side in (1j, -1j)], width)


def upper_arm(outfit, bone):
    picture = Picture().solid(_along(bone, 0, 1, 13, 10.5), outfit.sleeve, depth=3)
    pad = moved(blob("-8,0 -4,8 7,9.5! 9,0 7,-9.5! -4,-8"), bone.origin, bone.axis)
    if outfit is KNIGHT:
        return picture.solid(pad, STEEL, depth=3).solid(_across(bone, 0.42, 17, 3), GOLD, depth=0)
    return picture.solid(moved(pad, bone.origin * 0.15, 0.85), outfit.coat, depth=3)


def forearm(outfit, bone):
    picture = Picture().solid(_along(bone, 0, 0.9, 10.5, 9.5), outfit.sleeve, depth=3)
    return picture.solid(_along(bone, 0.55, 0.95, 12, 10), outfit.glove, depth=3)


def hand(outfit, bone):
    picture = Picture().solid(_along(bone, -0.08, 0.08, 12), STEEL if outfit is KNIGHT else SKIN, depth=3)
    for finger in -0.14, 0.14:
        picture.fill(moved(_across(bone, finger, 3.5, 0.9), bone.axis * -3.4j), faded(DARK, 0.55))
    return picture


def thigh(outfit, bone):
    return Picture().solid(_along(bone, 0, 1, 16, 12.5), outfit.trousers)


def shin(outfit, bone):
    picture = Picture().solid(_along(bone, 0, 0.5, 12.5, 11), outfit.trousers)
    picture.solid(_along(bone, 0.4, 1, 13.5, 11.5), outfit.boots)
    if outfit is KNIGHT:
        return picture.solid(ellipse(bone.origin.real + 1.5, bone.origin.imag - 1, 6.5), STEEL, depth=3)
    return picture.solid(_across(bone, 0.28, 10, 6.5), lit(outfit.boots, 0.7), depth=2)


def foot(outfit, bone):
    boot = moved(blob("-6,3 0,5 6,1 13,-2 18,-7 17,-10.5! -7,-10.5! -7.5,-4"), bone.origin)
    sole = moved(rectangle(-9, -12, 20, -8), bone.origin)
    return Picture().solid(boot, outfit.boots, depth=3).fill(sole, shaded(outfit.boots, 1.7), within=boot)


def shield():
    outline = blob("16,104! 34,109 52,104! 51,81 35,58! 18,80")
    field = moved(outline, (34 + 87j) * 0.22, 0.78)
    picture = Picture().solid(outline, GOLD, depth=3).solid(field, KNIGHT.cape, depth=4)
    for bar in "34,110 34.5,60", "14,91 54,91":
        picture.fill(line(bar, 5), CREAM, within=field)
    return picture


def quiver():
    picture = Picture()
    for tip in -47 + 125j, -42 + 131j, -50 + 117j:
        picture.solid(stroke([-24 + 100j, tip], 1.6), WOOD, depth=0)
        picture.solid(stroke([tip + (-24 + 100j - tip) * 0.2, tip], 3, 6), rgb("e2573f"), depth=2)
    picture.solid(line("-31,108 -12,80", 14, 11), RANGER.boots)
    return picture.solid(line("-38,107 -28,114", 4), RANGER.trim, depth=1)


def sword(width, guard):
    blade = polygon(f"11,{width} 68,{width} {WEAPON_REACH},0 68,{-width} 11,{-width}")
    picture = Picture().solid(line("-10,0 10,0", 4.5), LEATHER, depth=0).solid(ellipse(-11, 0, 3.6), guard, depth=2)
    picture.solid(blade, rgb("eef5fc"), depth=0)
    picture.fill(rectangle(0, -width, WEAPON_REACH, 0), rgb("a9bbd6"), within=blade)
    return picture.solid(line(f"12,{width * 2.2} 9.5,0 12,{width * -2.2}", 3.6, 5.5, 3.6), guard, depth=2)


def spear():
    head = blob(f"54,0! 62,6.5 {WEAPON_REACH},0! 62,-6.5")
    picture = Picture().solid(line("-30,0 56,0", 4), WOOD, depth=1.5).solid(head, rgb("eef5fc"), depth=0)
    picture.fill(rectangle(50, -8, WEAPON_REACH, 0), rgb("a9bbd6"), within=head)
    return picture.solid(line("47,0 53,0", 5.5), rgb("e2573f"), depth=2)


def slash():
    """A crescent about the origin that thickens towards its lower, leading end."""
    angles = range(100, -21, -5)
    outer = [turn(angle) * 112 for angle in angles]
    inner = [turn(angle) * (111.5 - 34 * ((100 - angle) / 120) ** 1.5) for angle in angles]
    glow = gradient(110j, rgb("4aa8ff", 0), 100 - 20j, rgb("9fdcff", 0.75))
    picture = Picture().fill(outer + inner[::-1], glow, blur=2)
    return picture.fill(stroke(outer, 0.2, 2, 4), rgb("ffffff", 0.9), blur=0.6)
