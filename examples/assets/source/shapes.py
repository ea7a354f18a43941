"""Outlines, as lists of points. A point is a complex number: x + y * 1j, with y up."""

import cmath
import math

CURVE_STEPS = 6


def turn(degrees):
    """The factor that turns a point counter-clockwise about the origin."""
    return cmath.rect(1, math.radians(degrees))


def moved(shape, by=0, scale=1):
    return [point * scale + by for point in shape]


def ellipse(x, y, radius_x, radius_y=None, degrees=0):
    circle = (turn(angle) for angle in range(0, 360, 10))
    flat = [complex(point.real * radius_x, point.imag * (radius_y or radius_x)) for point in circle]
    return moved(flat, complex(x, y), turn(degrees))


def rectangle(left, bottom, right, top):
    return [complex(left, bottom), complex(right, bottom), complex(right, top), complex(left, top)]


def polygon(text):
    """Straight edges through knots written as "x,y x,y ..."."""
    return [complex(*map(float, knot.rstrip("!").split(","))) for knot in text.split()]


def blob(text):
    """A smooth loop through the knots. One that ends in "!" is a corner."""
    return _spline(text, closed=True)


def line(text, *widths):
    """A smooth stroke through the knots, with round ends. The widths are spread evenly along it."""
    return stroke(_spline(text, closed=False), *widths)


def stroke(path, *widths):
    left, right = [], []
    for i, point in enumerate(path):
        along = path[min(i + 1, len(path) - 1)] - path[max(i - 1, 0)]
        side = along / abs(along) * 0.5j * _sample(widths, i / (len(path) - 1))
        left.append(point + side)
        right.append(point - side)

    def cap(centre, start):
        return [centre + (start - centre) * turn(-angle) for angle in range(20, 180, 20)]

    return left + cap(path[-1], left[-1]) + right[::-1] + cap(path[0], right[0])


def scalloped(x, y, radius_x, radius_y, bumps, depth=0.14):
    """An ellipse with a bumpy edge, for foliage and clouds."""
    shape = []
    for step in range(bumps * 8):
        point = turn(step * 45 / bumps + x * 7) * (1 - depth + depth * abs(math.sin(step * math.pi / 8)))
        shape.append(complex(x + point.real * radius_x, y + point.imag * radius_y))
    return shape


def _sample(values, fraction):
    index, rest = divmod(fraction * (len(values) - 1), 1)
    return values[int(index)] * (1 - rest) + values[min(int(index) + 1, len(values) - 1)] * rest


def _spline(text, closed):
    knots = polygon(text)
    count = len(knots)
    corners = [word.endswith("!") for word in text.split()]
    if not closed:
        corners[0] = corners[-1] = True

    def handle(i, chord):
        direction = chord if corners[i] else knots[(i + 1) % count] - knots[i - 1]
        return direction / abs(direction) * abs(chord) * 0.36

    points = []
    for i in range(count if closed else count - 1):
        following = (i + 1) % count
        start, end = knots[i], knots[following]
        leave, arrive = start + handle(i, end - start), end - handle(following, end - start)
        for t in (step / CURVE_STEPS for step in range(CURVE_STEPS)):
            s = 1 - t
            points.append(s**3 * start + 3 * s * s * t * leave + 3 * s * t * t * arrive + t**3 * end)
    return points if closed else points + knots[-1:]
