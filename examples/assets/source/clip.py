"""Turns key poses into timelines, with Bézier handles that carry the motion smoothly through each key."""

import math


def wave(mean, swing, delay=0, cycles=1):
    """Keys for a cosine that peaks `delay` of a cycle into the clip."""
    return [mean + swing * math.cos(2 * math.pi * (step / 6 - delay)) for step in range(6 * cycles)]


def opposite(keys):
    """The same cycle, half a turn later."""
    return keys[len(keys) // 2 :] + keys[: len(keys) // 2]


class Clip:
    """A loop's keys are spread evenly over its duration. Other clips give the time of each pose."""

    def __init__(self, duration=None, times=None):
        self.duration = duration
        self.times = times
        self.timelines = {}

    def rotate(self, bone, degrees):
        self._timeline("bones", bone, "rotate", value=degrees)

    def translate(self, bone, x, y):
        self._timeline("bones", bone, "translate", x=x, y=y)

    def scale(self, bone, x, y):
        self._timeline("bones", bone, "scale", x=x, y=y)

    def alpha(self, slot, values):
        self._timeline("slots", slot, "alpha", value=values)

    def show(self, slot, attachments):
        """`attachments` maps times to names, or to None for nothing."""
        self._owner("slots", slot)["attachment"] = [{"time": time, "name": name} for time, name in attachments.items()]

    def event(self, name, *times):
        self.timelines.setdefault("events", []).extend({"time": time, "name": name} for time in times)

    def _owner(self, group, name):
        return self.timelines.setdefault(group, {}).setdefault(name, {})

    def _timeline(self, group, name, kind, **channels):
        count = max(len(values) for values in channels.values())
        times = self.times or [self.duration * i / count for i in range(count + 1)]
        keys = [{"time": time} for time in times]
        for channel, values in channels.items():
            values = values * (count // len(values))  # One value stands for a channel that holds still.
            slopes = [self._slope(times, values, i % count) for i in range(len(times))]
            for i, key in enumerate(keys):
                key[channel] = values[i % count]
            for i, (key, following) in enumerate(zip(keys, keys[1:])):
                third = (following["time"] - key["time"]) / 3
                leave = [key["time"] + third, key[channel] + slopes[i] * third]
                arrive = [following["time"] - third, following[channel] - slopes[i + 1] * third]
                key["curve"] = key.pop("curve", []) + leave + arrive
        self._owner(group, name)[kind] = keys

    def _slope(self, times, values, i):
        """Flat at a turning point, and elsewhere the harmonic mean, which never overshoots the next key."""
        if self.times and i in (0, len(values) - 1):
            return 0
        step = times[i + 1] - times[i]
        before = (values[i] - values[i - 1]) / (times[i] - times[i - 1] if i else step)
        after = (values[(i + 1) % len(values)] - values[i]) / step
        return 2 * before * after / (before + after) if before * after > 0 else 0
