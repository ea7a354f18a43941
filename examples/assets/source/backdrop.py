"""The distance behind the demo's crowd. The demo stretches each picture to its place."""

from paint import Picture, faded, gradient, rgb
from palette import WHITE
from shapes import blob, ellipse, moved, polygon, rectangle, scalloped


def pictures():
    return {
        "sky": _wash(rgb("fdf0d0"), rgb("62b4ea")),
        "meadow": _wash(rgb("5fa650"), rgb("b2d674")),
        "mountains": _mountains(),
        "hills": _hills(),
        "cloud": _cloud(),
        "clearing": Picture().fill(ellipse(0, 0, 60, 30), rgb("e6d193", 0.85), blur=16),
    }


def _wash(bottom, top):
    return Picture((0, 0, 4, 128)).fill(rectangle(-9, -9, 9, 137), gradient(0, bottom, 128j, top))


def _mountains():
    picture = Picture((0, 0, 1000, 150))
    haze = rgb("d5e6e4")
    for summit in 90 + 96j, 470 + 104j, 930 + 112j, 250 + 132j, 610 + 90j, 760 + 144j:
        peak = moved(polygon("-280,-150 -44,-36 0,0 52,-44 280,-150"), summit)
        snow = moved(polygon("-60,-46 -22,-30 -6,-44 14,-28 60,-50 0,30"), summit)
        lee = moved(polygon("0,0 -10,-40 12,-66 -40,-150 -300,-150 -300,0"), summit)
        picture.fill(peak, gradient(0, haze, 110j, rgb("93aad6"))).fill(snow, WHITE, within=peak)
        picture.fill(lee, gradient(0, faded(haze, 0), 100j, rgb("5f6fb5", 0.3)), within=peak)
    return picture


def _hills():
    far = blob("-20,-9! -20,50! 150,66 380,34 600,52 820,70 1020,44! 1020,-9!")
    near = blob("-20,-9! -20,22! 200,30 430,42 700,20 1020,34! 1020,-9!")
    picture = Picture((0, 0, 1000, 76)).fill(far, gradient(10j, rgb("b4d6a0"), 70j, rgb("86bd92")))
    return picture.fill(near, gradient(0, rgb("b2d674"), 42j, rgb("9bcb72")))


def _cloud():
    picture = Picture()
    for puff in (-50, 0, 44, 16), (48, 0, 50, 17), (-4, 12, 50, 28):
        picture.fill(scalloped(*puff, 8, depth=0.2), gradient(-16j, rgb("dcecf8"), 10j, WHITE))
    return picture
