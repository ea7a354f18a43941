#!/usr/bin/env python3
"""Draws the sample art and writes the rigs into the folder above. It needs only Python 3.9 or later."""

from pathlib import Path

import hero
import mob
from atlas import write_atlas

ASSETS = Path(__file__).resolve().parent.parent


def main():
    for name, module, width in ("hero", hero, 1024), ("mob", mob, 256):
        rig, clips = module.build()
        rig.write(ASSETS / f"{name}.json", clips)
        write_atlas(ASSETS / name, rig.pictures, density=2, width=width)


if __name__ == "__main__":
    main()
