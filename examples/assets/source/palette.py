"""The colours that all the art shares."""

from paint import rgb

SKIN = rgb("ffd2ab")
STEEL = rgb("c3d0e0")
MAIL = rgb("76849f")
GOLD = rgb("f5bd45")
LEATHER = rgb("8d5738")
WOOD = rgb("b57c48")
CREAM = rgb("f4e8cd")
WHITE = rgb("ffffff")
DARK = rgb("2a1c33")
RED = rgb("dc3f4a")
STONE = rgb("b4b2bd")
