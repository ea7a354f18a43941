#!/usr/bin/env bash
# Runs main.lua of this folder on a copy of the LÖVE example, and compares its pictures with the rasteriser's.
# The pictures stay in the current folder.
# usage: run.sh LOVE GAME_FOLDER COMPARE_PICTURE
set -euo pipefail
here=$(dirname "$0")
rm -rf game && cp -r "$2" game
mv game/main.lua game/example.lua
cp "$here/main.lua" game
cp "$here/../pictures/effects.json" game/assets
XDG_DATA_HOME=$PWD/data "$1" game

rigs=(--rig game/assets/hero.{json,atlas} --rig game/assets/mob.{json,atlas} --rig game/assets/{effects.json,mob.atlas})
for name in fifty crowd; do
  read -ra area <"$name.area"
  "$3" "$name.state" "$name.png" --y-down --sorted --area "${area[@]}" "${rigs[@]}"
done
