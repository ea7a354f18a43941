#!/usr/bin/env python3
"""Draws the sample art and writes the rigs into the folder above. It needs only Python 3.9 or later."""

from pathlib import Path

import backdrop
import hero
import mob
import props
import tiles
from atlas import write_atlas

ASSETS = Path(__file__).resolve().parent.parent
SCENERY = ASSETS / "scenery"


def main():
    SCENERY.mkdir(exist_ok=True)
    for name, module, width in ("hero", hero, 1024), ("mob", mob, 256):
        rig, clips = module.build()
        rig.write(ASSETS / f"{name}.json", clips)
        write_atlas(ASSETS / name, rig.pictures, density=2, width=width)
        write_atlas(SCENERY / f"small-{name}", rig.pictures, density=0.5, width=width // 4)
    write_atlas(SCENERY / "tiles", tiles.pictures(), density=1, width=1024)
    write_atlas(SCENERY / "plants", props.plants(), density=1, width=512)
    write_atlas(SCENERY / "buildings", props.buildings(), density=1, width=1024)
    write_atlas(SCENERY / "backdrop", backdrop.pictures(), density=1, width=1024)


if __name__ == "__main__":
    main()
