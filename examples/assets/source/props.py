"""Things that stand on the ground. Each is centred in its picture, with its foot FOOT above the lower edge."""

import random

from paint import Picture, faded, gradient, lit, rgb, shaded
from palette import CREAM, DARK, GOLD, LEATHER, MAIL, RED, STONE, WHITE, WOOD
from shapes import blob, ellipse, line, moved, polygon, rectangle, scalloped

FOOT = 16
LEAF = rgb("4f9f4d")
TIMBER = rgb("7a4d35")


def plants():
    return _framed(
        {
            "oak": _tree(LEAF),
            "maple": _tree(rgb("e8913a")),
            "cherry": _tree(rgb("f2a3bd")),
            "pine": _pine(),
            "bush": _bush(),
            "rock": _rock(),
            "daisies": _flowers(WHITE, 1),
            "poppies": _flowers(RED, 2),
            "tuft": _tuft(),
            "lily": _lily(),
        }
    )


def buildings():
    return _framed(
        {
            "red-house": _house(rgb("d2604a"), CREAM, door=-40),
            "blue-house": _house(rgb("5581b8"), rgb("f3d9b0"), door=0),
            "thatched-house": _house(rgb("dcae55"), rgb("f6efe2"), door=40),
            "tower": _tower(),
            "well": _well(),
            "red-stall": _stall(RED, GOLD),
            "blue-stall": _stall(rgb("3f86d1"), RED),
            "barrel": _barrel(),
            "lamp": _lamp(),
        }
    )


def _framed(pictures):
    for picture in pictures.values():
        left, _, right, top = picture.box()
        picture.frame = (-max(-left, right), -FOOT, max(-left, right), top)
    return pictures


def _grounded(radius):
    return Picture().fill(ellipse(-radius / 10, 1, radius, min(radius / 3, 12)), faded(DARK, 0.25), blur=2)


def _tree(color):
    picture = _grounded(50).solid(blob("-15,-1! -8,14 -8,70! 9,70! 8,14 16,-1! 0,-3"), LEATHER, depth=5)
    picture.solid(scalloped(0, 98, 64, 56, 11), shaded(color, 0.6), depth=10)
    for clump in (-26, 100, 30, 24), (28, 92, 30, 25), (2, 124, 38, 27):
        picture.fill(scalloped(*clump, 7), color)
    for clump in (12, 133, 20, 12), (38, 100, 14, 10), (-20, 108, 12, 8):
        picture.fill(scalloped(*clump, 6), lit(color, 0.7))
    return picture


def _pine():
    picture = _grounded(42).solid(rectangle(-7, -1, 7, 40), LEATHER)
    for y, scale in (24, 1), (66, 0.8), (106, 0.58):
        bough = blob("0,92! 22,40 50,6! 30,6! 20,-2! 8,3! -4,-3! -16,4! -28,-1! -34,7! -50,7! -22,40")
        picture.solid(moved(bough, y * 1j, scale), rgb("35866a"), depth=14 * scale)
    return picture


def _bush():
    picture = _grounded(30).solid(scalloped(0, 18, 30, 21, 8), LEAF, depth=7)
    for berry in (-12, 22), (4, 29), (15, 17), (-1, 14):
        picture.fill(ellipse(*berry, 2.8), RED)
    return picture


def _rock():
    picture = _grounded(28).solid(blob("-24,0! -20,18 -4,30 14,24 22,1! 0,-3"), STONE, depth=8)
    return picture.solid(blob("12,-3! 17,9 27,8 31,-2! 21,-4"), STONE)


def _tuft():
    picture = Picture()
    for blade in "-3,0 -6,8 -12,13", "0,0 0,10 -2,19", "3,0 6,9 11,15":
        picture.fill(line(blade, 4, 0.6), LEAF)
    return picture


def _flowers(color, seed):
    picture, dice = Picture(), random.Random(seed)
    for x in -17, 0, 16:
        y = 10 + dice.random() * 16
        picture.fill(line(f"{x},{y - 13} {x + 1},{y}", 2), LEAF)
        picture.fill(scalloped(x + 1, y, 6, 5.4, 5, depth=0.4), color).fill(ellipse(x + 1, y, 2), GOLD)
    return picture


def _lily():
    pad = blob("0,0! 15,5! 4,10 -12,7 -16,-1 -6,-8 8,-8 16,-2!")
    return Picture(ink=0.8).solid(pad, rgb("6dbb5e"), depth=2).fill(scalloped(-5, 4, 6, 5, 6, 0.4), rgb("ffc4dc"))


def _window(picture, x, y):
    picture.solid(rectangle(x - 12, y, x + 12, y + 26), TIMBER, depth=0)
    for left, bottom in (x - 9, y + 3), (x + 1, y + 3), (x - 9, y + 14), (x + 1, y + 14):
        picture.fill(rectangle(left, bottom, left + 8, bottom + 9), rgb("ffe59a"))


def _door(picture, x):
    arch = moved(blob("-18,0! -18,46! -11,61 0,65 11,61 18,46! 18,0!"), x)
    picture.solid(arch, WOOD, depth=3)
    for plank in -6, 6:
        picture.fill(rectangle(x + plank - 0.6, 0, x + plank + 0.6, 66), shaded(WOOD), within=arch)
    picture.fill(ellipse(x + 11, 28, 2.4), GOLD).solid(rectangle(x - 23, -5, x + 23, 2), STONE, depth=2)


def _house(tile, plaster, door):
    picture = Picture().fill(rectangle(-94, -7, 82, 60), faded(DARK, 0.25), blur=3)
    wall = rectangle(-82, 0, 82, 96)
    picture.solid(wall, plaster, depth=0).solid(rectangle(-83, 0, 83, 14), STONE, depth=3)
    for x in -79, 79:
        picture.solid(rectangle(x - 4, 14, x + 4, 96), TIMBER, depth=2)
    picture.fill(rectangle(-82, 72, 82, 96), faded(DARK, 0.22))
    _door(picture, door)
    for x in (-48, 48) if door == 0 else (-door * 0.1, -door * 1.15):
        _window(picture, x, 34)
        picture.solid(scalloped(x, 32, 15, 6, 7, depth=0.3), LEAF, depth=2)
    roof = blob("-96,84! -84,128 -76,182! 0,179 76,182! 84,128 96,84! 0,81")
    picture.solid(roof, tile, depth=6).fill(roof, gradient(180j, faded(lit(tile), 0.6), 110j, faded(tile, 0)))
    for row, y in enumerate(range(98, 180, 19)):
        for x in range(-96 + row % 2 * 12, 100, 24):
            picture.fill(moved(line("-12,5 -7,-1 7,-1 12,5", 1.6), complex(x, y)), shaded(tile, 0.8), within=roof)
    picture.solid(line("-77,181 0,178 77,181", 8), shaded(tile, 0.6), depth=2)
    picture.solid(rectangle(-door - 10, 156, -door + 10, 198), STONE)
    return picture.solid(rectangle(-door - 13, 194, -door + 13, 203), STONE, depth=2)


def _tower():
    wall = blob("-56,2! -48,190! 48,190! 56,2! 0,-4")
    picture = _grounded(72).solid(wall, lit(STONE, 0.6), depth=22)
    for x, y in (-34, 30), (28, 84), (-26, 96), (34, 40), (22, 150), (-32, 146), (-18, 84):
        picture.fill(rectangle(x - 7, y, x + 7, y + 5), faded(DARK, 0.13), grow=2)
    _door(picture, 0)
    _window(picture, 0, 116)
    picture.solid(line("0,280 0,322", 3), TIMBER, depth=0)
    picture.solid(blob("2,321! 16,322 38,312! 16,308 2,304!"), RED, depth=3)
    return picture.solid(blob("-68,184! -30,228 0,292! 30,228 68,184! 0,174"), rgb("5581b8"), depth=16)


def _well():
    picture = _grounded(44).solid(blob("-34,30! -34,4! 0,-6 34,4! 34,30!"), STONE, depth=8)
    picture.solid(ellipse(0, 30, 34, 13), lit(STONE), depth=0).solid(ellipse(0, 30, 25, 8), rgb("3a86be"), depth=0)
    for x in -30, 30:
        picture.solid(line(f"{x},30 {x},84", 6), WOOD, depth=2)
    picture.fill(line("0,80 0,58", 1.6), TIMBER).solid(polygon("-8,60 8,60 6,46 -6,46"), WOOD, depth=3)
    return picture.solid(polygon("-44,76 -32,106 32,106 44,76"), rgb("d2604a"), depth=6)


def _stall(stripe, fruit):
    picture = _grounded(62)
    for x in -48, 48:
        picture.solid(line(f"{x},2 {x},96", 5), TIMBER, depth=0)
    for x in range(-36, 40, 12):
        picture.solid(ellipse(x, 41, 6), fruit if x < 6 else rgb("a5d154"), depth=2)
    picture.solid(rectangle(-50, 0, 50, 32), WOOD).solid(rectangle(-54, 30, 54, 38), lit(WOOD), depth=2)
    for i, x in enumerate(range(-60, 60, 20)):
        band = blob(f"{x},86! {x * 0.8},122! {x * 0.8 + 16},122! {x + 20},86! {x + 10},78")
        picture.solid(band, CREAM if i % 2 else stripe, depth=2)
    return picture


def _barrel():
    staves = blob("-14,0! -18,20 -14,38! 14,38! 18,20 14,0! 0,-3")
    picture = _grounded(22).solid(staves, WOOD, depth=6)
    for y in 9, 27:
        picture.fill(line(f"-20,{y + 2} 0,{y - 1} 20,{y + 2}", 3.4), MAIL, within=staves)
    return picture.solid(ellipse(0, 38, 14, 5), lit(WOOD), depth=0)


def _lamp():
    iron = shaded(MAIL, 1.5)
    picture = _grounded(14).solid(line("0,3 0,90", 9, 4, 4, 4), iron, depth=2)
    picture.fill(ellipse(0, 100, 16), faded(GOLD, 0.45), blur=8)
    picture.solid(polygon("-6,90 -9,110 9,110 6,90"), rgb("ffe59a"), depth=0)
    return picture.solid(polygon("-13,110 0,121 13,110"), iron, depth=2)
