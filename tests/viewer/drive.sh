#!/bin/sh
# usage: drive.sh TITLE KEY QUIT_KEY PROGRAM [ARGUMENT...]
# Presses KEY until the program's window has a title that matches TITLE, then QUIT_KEY. Gives the program's status.
set -eu
title=$1 key=$2 quit_key=$3
shift 3

"$@" &
program=$!
xdotool mousemove 900 400 # With no window manager, keys go to the window under the pointer.
until xdotool search --name "$title"; do
  kill -0 "$program"
  xdotool key "$key" sleep 0.2
done
xdotool key "$quit_key"
wait "$program"
