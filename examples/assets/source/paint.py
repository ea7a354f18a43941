"""A small vector painter: antialiased fills, and the inked, cel-shaded look that all the art shares."""

import math
from collections import defaultdict, namedtuple

from shapes import moved

Color = namedtuple("Color", "red green blue alpha", defaults=[1])
Layer = namedtuple("Layer", "shape paint grow blur within without")
Bitmap = namedtuple("Bitmap", "width height rows")  # Rows of premultiplied RGBA bytes, from the top.


def rgb(digits, alpha=1):
    return Color(*(byte / 255 for byte in bytes.fromhex(digits)), alpha)


def mix(first, second, amount):
    return Color(*(a + (b - a) * amount for a, b in zip(first, second)))


def faded(color, alpha):
    return color._replace(alpha=alpha)


def shaded(color, amount=1):
    """Shadows lean to violet."""
    return mix(color, Color(color.red * 0.68, color.green * 0.64, color.blue * 0.8, color.alpha), amount)


def lit(color, amount=1):
    """Lights lean to yellow."""
    return mix(color, rgb("fff8dc"), 0.38 * amount)


def inked(color):
    return mix(color, rgb("1c1226"), 0.82)


def gradient(start, first, end, second):
    return lambda point: mix(first, second, min(max(((point - start) / (end - start)).real, 0), 1))


class Picture:
    """Layers of paint in world units, which can be rendered at any resolution."""

    def __init__(self, frame=None, ink=1.5):
        self.layers = []
        self.frame = frame
        self.ink = ink

    def fill(self, shape, paint, grow=0, blur=0, within=None, without=None):
        """The paint is a colour, or a function from a point to one."""
        self.layers.append(Layer(shape, paint, grow, blur, within, without))
        return self

    def solid(self, shape, color, depth=4, within=None):
        """An outlined form, lit from the upper right. Its shadow is about `depth` wide."""
        self.fill(shape, inked(color), grow=self.ink, within=within)
        self.fill(shape, color, within=within)
        if depth and not within:
            light = complex(0.6, 0.8) * depth
            self.fill(shape, lit(color), without=moved(shape, light * -0.4))
            self.fill(shape, shaded(color), without=moved(shape, light))
        return self

    def box(self):
        """Left, bottom, right and top: the frame, or else all the paint and a clear margin."""
        if self.frame:
            return self.frame
        reach = [(point, layer.grow + layer.blur + 1) for layer in self.layers for point in layer.within or layer.shape]
        return (
            math.floor(min(point.real - margin for point, margin in reach)),
            math.floor(min(point.imag - margin for point, margin in reach)),
            math.ceil(max(point.real + margin for point, margin in reach)),
            math.ceil(max(point.imag + margin for point, margin in reach)),
        )

    def render(self, density):
        """`density` is in pixels to a unit."""
        canvas = _Canvas(self.box(), density)
        for layer in self.layers:
            canvas.paint(layer)
        return canvas.bitmap()


class _Canvas:
    def __init__(self, box, density):
        left, bottom, right, top = box
        self.density = density
        self.corner = complex(left, top)
        self.width = math.ceil((right - left) * density)
        self.height = math.ceil((top - bottom) * density)
        self.pixel = complex((right - left) / self.width, (bottom - top) / self.height)
        self.colors = defaultdict(lambda: (0, 0, 0, 0))

    def paint(self, layer):
        within = layer.within and self._coverage(layer.within)
        without = self._coverage(layer.without) if layer.without else {}
        for (x, y), coverage in self._coverage(layer.shape, layer.grow, layer.blur).items():
            coverage *= (within.get((x, y), 0) if layer.within else 1) * (1 - without.get((x, y), 0))
            if coverage > 0:
                color = layer.paint(self._to_world(x, y)) if callable(layer.paint) else layer.paint
                alpha = coverage * color.alpha
                self.colors[x, y] = [old + (new - old) * alpha for old, new in zip(self.colors[x, y], (*color[:3], 1))]

    def bitmap(self):
        def row(y):
            return bytes(round(channel * 255) for x in range(self.width) for channel in self.colors[x, y])

        return Bitmap(self.width, self.height, [row(y) for y in range(self.height)])

    def _to_world(self, x, y):
        return self.corner + complex((x + 0.5) * self.pixel.real, (y + 0.5) * self.pixel.imag)

    def _to_pixels(self, point):
        offset = point - self.corner
        return complex(offset.real / self.pixel.real - 0.5, offset.imag / self.pixel.imag - 0.5)

    def _coverage(self, shape, grow=0, blur=0):
        """By pixel, from its signed distance to the outline. Pixels that are left out are not covered."""
        points = [self._to_pixels(point) for point in shape]
        edges = [edge for edge in zip(points, points[1:] + points[:1]) if edge[0] != edge[1]]
        grow, softness = grow * self.density, max(blur * self.density * 2, 1)
        coverage = dict.fromkeys(self._interior(edges), 1)
        for pixel, distance in self._distances(edges, abs(grow) + softness / 2).items():
            depth = distance if pixel in coverage else -distance
            coverage[pixel] = min(max(0.5 + (depth + grow) / softness, 0), 1)
        return coverage

    def _interior(self, edges):
        crossings = defaultdict(list)
        for start, end in edges:
            for y in _span(min(start.imag, end.imag), max(start.imag, end.imag), self.height):
                x = start.real + (y - start.imag) * (end.real - start.real) / (end.imag - start.imag)
                crossings[y].append((x, 1 if end.imag > start.imag else -1))
        for y, row in crossings.items():
            row.sort()
            winding = 0
            for (left, direction), (right, _) in zip(row, row[1:]):
                winding += direction
                if winding:
                    yield from ((x, y) for x in _span(left, right, self.width))

    def _distances(self, edges, reach):
        distances = {}
        for start, end in edges:
            columns = _span(min(start.real, end.real) - reach, max(start.real, end.real) + reach, self.width)
            for y in _span(min(start.imag, end.imag) - reach, max(start.imag, end.imag) + reach, self.height):
                for x in columns:
                    offset = complex(x, y) - start
                    distance = abs(offset - (end - start) * min(max((offset / (end - start)).real, 0), 1))
                    if distance < distances.get((x, y), reach):
                        distances[x, y] = distance
        return distances


def _span(low, high, limit):
    return range(max(math.ceil(low), 0), min(math.ceil(high), limit))
