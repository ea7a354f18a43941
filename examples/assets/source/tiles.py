"""The town's ground. A surface has fifteen tiles, `NAME-1` to `NAME-15`, for the ways that it can cover a tile's
corners: bit 0 is the bottom left one, and the others follow counter-clockwise."""

import math
import random

from paint import Picture, faded, inked, lit, mix, rgb, shaded
from palette import STONE, WHITE, WOOD
from shapes import ellipse, line, moved, rectangle

HALF = 32
FRAME = (-HALF, -HALF, HALF, HALF)
GRASS = rgb("84bd5a")


def pictures():
    tiles = {f"grass-{variant}": _grass(random.Random(variant)) for variant in range(4)}
    surfaces = {"water": _water, "road": _road, "paving": _paving, "field": _field, "deck": _deck}
    for name, paint in surfaces.items():
        for corners in range(1, 16):
            tile = tiles[f"{name}-{corners}"] = Picture(FRAME)
            for patch in _patches(corners):
                paint(tile, patch, random.Random(corners))
    return tiles


def _patches(corners):
    """An outline for each run of covered corners. It reaches past the frame, so that only its inner edge shows."""
    if corners == 15:
        return [moved(rectangle(*FRAME), scale=2)]
    covered = [corners >> corner % 4 & 1 for corner in range(8)]
    patches = []
    for first in (corner for corner in range(4) if covered[corner] and not covered[corner - 1]):
        last = covered.index(0, first) - 1
        arrive, leave = -HALF * 1j**first, -HALF * 1j ** (last + 1)
        outside = [2 * HALF * (-1 - 1j) * 1j**corner for corner in range(first, last + 1)]
        patches.append([2 * arrive, *outside, 2 * leave, *_edge(leave, arrive)])
    return patches


def _edge(start, end):
    """Bends towards the tile's centre, with a wobble that dies away where it meets the next tile."""
    steps = [step / 16 for step in range(17)]
    wobble = (end - start) * 0.025j
    return [start * (1 - t) ** 2 + end * t**2 + wobble * math.sin(math.tau * t) * math.sin(math.pi * t) for t in steps]


def _scatter(dice, count):
    return [complex(dice.random() - 0.5, dice.random() - 0.5) * 48 for _ in range(count)]


def _grass(dice):
    tile = Picture(FRAME).fill(moved(rectangle(*FRAME), scale=2), GRASS)
    for spot in _scatter(dice, 3):
        tile.fill(moved(ellipse(0, 0, 9, 5), spot * 0.7), lit(GRASS, 0.25), blur=3)
    for spot in _scatter(dice, 3):
        for blade in "-1,0 -4,5", "1,0 3,6":
            tile.fill(moved(line(blade, 2, 0.8), spot), shaded(GRASS, 0.45))
    return tile


def _water(tile, patch, dice):
    water = rgb("4aa9dc")
    tile.fill(patch, shaded(GRASS, 0.6), grow=10).fill(patch, rgb("e6d49c"), grow=8).fill(patch, WHITE, grow=1)
    tile.fill(patch, rgb("86d6e6"), grow=-1.5).fill(patch, water, grow=-11, blur=4)
    for spot in _scatter(dice, 2):
        tile.fill(moved(line("-7,0 -3,1.5 2,0 7,1.5", 1, 2, 1), spot), lit(water), within=patch)


def _road(tile, patch, dice):
    dust = rgb("e0c08a")
    tile.fill(patch, shaded(GRASS, 0.5), grow=2).fill(patch, shaded(dust, 0.4)).fill(patch, dust, grow=-4, blur=2)
    for spot in _scatter(dice, 3):
        tile.fill(moved(ellipse(0, 0, 2.6, 1.6), spot), shaded(dust, 0.3), within=patch)


def _paving(tile, patch, dice):
    stone = mix(STONE, rgb("e8dcc4"), 0.6)
    tile.fill(patch, shaded(stone, 1.3), grow=4).fill(patch, lit(stone), grow=2.5).fill(patch, shaded(stone, 0.5))
    for row, y in enumerate(range(-HALF, HALF, 16)):
        for x in range(-HALF - row % 2 * 16, HALF, 32):
            whole = -HALF <= x <= 0  # A stone that two tiles share must have the same colour in both.
            color = lit(stone, dice.random() * 0.7 if whole else 0)
            tile.fill(rectangle(x + 4, y + 4, x + 28, y + 12), color, grow=3, within=patch)


def _field(tile, patch, _dice):
    soil, leaf = rgb("96663f"), rgb("a5d154")
    tile.fill(patch, shaded(soil), grow=7).fill(patch, soil, grow=5)
    for y in -16, 16:
        tile.fill(rectangle(-2 * HALF, y - 14, 2 * HALF, y - 8), shaded(soil, 0.6), within=patch)
        for x in -16, 16:
            for lean in 50, 130, 90:
                sprout = moved(ellipse(0, 0, 9, 3.6, lean), complex(x + (90 - lean) / 7, y + 2))
                tile.fill(sprout, faded(inked(leaf), 0.6), grow=1, within=patch).fill(sprout, leaf, within=patch)


def _deck(tile, patch, dice):
    tile.fill(patch, inked(WOOD), grow=7).fill(patch, lit(WOOD), grow=5.5).fill(patch, shaded(WOOD, 1.4))
    for x in range(-HALF, HALF, 16):
        tile.fill(rectangle(x + 1, -2 * HALF, x + 15, 2 * HALF), lit(WOOD, 0.2 + x % 32 / 50), within=patch)
    for spot in _scatter(dice, 2):
        tile.fill(moved(line("0,-5 0,5", 1), spot), shaded(WOOD, 0.5), within=patch)
