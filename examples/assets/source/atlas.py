"""Packs pictures onto one premultiplied PNG page, and writes its atlas."""

import struct
import zlib

BORDER = 2  # Pixels of repeated edge around each picture, so that filtering never reads a neighbour.


def write_atlas(path, pictures, density, width):
    """Writes `path` with the extensions .atlas and .png. `pictures` maps region names to pictures."""
    bitmaps = {name: picture.render(density) for name, picture in pictures.items()}
    places, height = _pack(bitmaps, width)
    page = [bytearray(width * 4) for _ in range(height)]
    lines = [f"{path.name}.png", f"\tsize: {width}, {height}", "\tfilter: Linear, Linear", "\tpma: true"]
    for name, bitmap in sorted(bitmaps.items()):
        x, y = places[name]
        _blit(page, bitmap, x, y)
        lines += [name, f"\tbounds: {x + BORDER}, {y + BORDER}, {bitmap.width}, {bitmap.height}"]
    path.with_suffix(".atlas").write_bytes("".join(line + "\n" for line in lines).encode())
    path.with_suffix(".png").write_bytes(_png(page, width))


def _pack(bitmaps, width):
    """Tallest first, each as high on the page as it fits."""
    places, skyline = {}, [0] * width
    for name, bitmap in sorted(bitmaps.items(), key=lambda item: -item[1].height):
        span = bitmap.width + 2 * BORDER
        y, x = min((max(skyline[x : x + span]), x) for x in range(width - span + 1))
        skyline[x : x + span] = [y + bitmap.height + 2 * BORDER] * span
        places[name] = x, y
    return places, max(skyline)


def _blit(page, bitmap, x, y):
    for i, row in enumerate(bitmap.rows[:1] * BORDER + bitmap.rows + bitmap.rows[-1:] * BORDER):
        padded = row[:4] * BORDER + row + row[-4:] * BORDER
        page[y + i][x * 4 : x * 4 + len(padded)] = padded


def _png(rows, width):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, len(rows), 8, 6, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows), 9)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
