"""Model-made pen strokes for the ten digits, and for what is no digit. No person drew them.

A shape is a few strokes, parted by "|". A stroke is points "x,y" on a box of 100 by 100; the pen
curves through them, and turns sharply at a point marked "!".
"""

from itertools import pairwise

import numpy as np

TUNED_ON = {
    0: ["50,0 10,25 8,75 50,100 92,72 88,22 45,2",
        "60,0 20,15 0,60 30,100 80,85 100,35 70,3 40,10"],
    1: ["50,0 50,100", "25,25 55,0! 55,100", "25,20 50,0! 50,100|20,100 80,100"],
    2: ["8,25 45,0 85,20 65,55 5,100! 100,100", "10,15 55,0 80,30 45,80 10,98 8,78 45,82 100,100"],
    3: ["10,12 50,0 85,20 40,47! 92,70 55,100 5,88", "10,0 85,0! 35,42! 90,62 60,98 5,90"],
    4: ["20,0 5,60! 100,60|72,5 72,100",
        "70,100 70,0! 0,68! 100,68",
        "10,0 10,50! 85,50|85,0 85,100"],
    5: ["90,0 18,0! 12,45! 55,38 92,68 55,100 5,88",
        "20,0 12,48! 65,42 88,75 45,100 8,92|20,0 92,2"],
    6: ["78,0 28,25 6,70 45,100 90,75 55,50 10,68",
        "85,8 50,0 10,40 20,92 75,95 88,60 40,52 12,72"],
    7: ["0,0 100,0! 38,100", "0,2 92,0! 42,100|28,52 100,52", "5,25 5,0! 95,0! 60,50 45,100"],
    8: ["85,15 50,0 12,22 50,48 90,76 50,100 10,76 50,48 85,15",
        "50,0 15,22 50,45 85,22 50,0|50,45 8,72 50,100 92,72 50,45"],
    9: ["88,15 48,0 8,25 45,48 88,18! 82,100", "90,22 50,0 8,24 48,50 90,25! 85,72 50,100 12,88"],
}  # fmt: skip
KEPT_BACK = {
    0: ["45,0 85,15 100,55 70,98 25,92 0,50 20,8 55,0",
        "70,5 35,0 5,35 10,85 55,100 95,60 85,10 55,8", "50,2 5,30 15,90 60,98 98,55 72,6"],
    1: ["54,0 50,50 47,100", "32,16 52,0! 50,55 52,100", "48,0 52,45 48,100",
        "12,38 40,18 60,0! 58,100"],
    2: ["15,30 25,5 65,2 85,30 50,68 8,98! 55,95 98,98", "5,10 50,0 88,15 80,42 10,100! 95,96",
        "12,20 50,2 80,22 70,55 30,85 0,100! 50,92 100,100"],
    3: ["15,18 40,0 78,8 75,35 38,48! 80,55 90,82 50,100 8,82",
        "8,5 60,0 82,22 30,50! 75,55 88,80 45,100 0,96",
        "20,8 62,2 76,26 48,45! 95,68 70,96 15,95"],
    4: ["55,0 0,65! 100,65|68,25 68,100", "18,2 14,35 8,55! 92,52|78,0 74,100",
        "62,0 3,62! 98,64|64,0 64,100", "30,0 12,40 15,58 90,55|75,10 68,100"],
    5: ["85,2 25,2! 15,42! 60,40 88,62 72,94 10,96",
        "22,2 18,45! 50,36 85,55 80,88 40,100 5,82|22,2 88,0",
        "95,0 55,3 15,2! 12,42! 70,48 85,78 45,100 0,92"],
    6: ["65,0 20,38 10,80 50,100 88,78 65,52 15,62",
        "80,2 40,10 8,55 25,95 70,98 92,70 55,48 20,65 25,90",
        "55,0 15,45 15,88 60,98 85,70 50,55 12,75"],
    7: ["5,3 50,2 95,0! 65,45 42,100", "0,5 90,2! 55,55 30,100|20,55 90,50",
        "2,0 98,4! 72,50 58,100", "8,0 6,28|8,2 92,2! 48,100"],
    8: ["50,0 18,15 30,40 78,62 82,90 42,100 12,80 40,52 80,25 55,0",
        "78,8 40,0 15,25 60,52 85,80 50,100 15,82 45,50 88,12",
        "50,2 80,18 55,46 20,24 50,2|50,46 90,72 52,100 10,75 50,46"],
    9: ["82,10 42,2 10,28 40,52 82,30! 84,8! 75,60 68,100",
        "85,25 55,0 12,18 25,48 70,45 88,20! 88,60 65,95 15,98",
        "80,5 30,5 8,32 42,46 85,10! 55,100"],
}  # fmt: skip
"""Written after the pad's constants were settled. Tune on these, and they prove nothing."""

DASH = [np.array([[20.0, 100.0], [90.0, 99.0], [170.0, 101.0]])]
_RAYS = np.exp(1j * np.arange(6))[:, None] * (50, 70) + (100 + 100j)
_CIRCLE = 60 * np.exp(1j * np.linspace(0, 2 * np.pi, 30)) + (100 + 100j)
DOODLES = {
    "zigzag": [np.array([[20.0, 40], [50, 140], [85, 45], [120, 135], [150, 50]])],
    "upright zigzag": [np.column_stack([np.arange(7) % 2 * 68.0 + 60, np.arange(7) * 25.0 + 20])],
    "sun": [np.column_stack([ray.real, ray.imag]) for ray in _RAYS],
    "face": [
        np.column_stack([_CIRCLE.real, _CIRCLE.imag]),
        np.array([[80.0, 80.0]]),
        np.array([[120.0, 80.0]]),
        np.array([[85.0, 125.0], [115.0, 125.0]]),
    ],
}
"""Each is beyond a different one of a digit's limits."""


def _stroke(text, random, wobble):
    words = text.split()
    points = np.array([word.rstrip("!").split(",") for word in words], float)
    points += random.normal(0, wobble, points.shape)
    corners = [0, *(i for i, word in enumerate(words) if word.endswith("!")), len(words) - 1]
    return np.concatenate([_curve(points[a : b + 1]) for a, b in pairwise(corners)])


def _curve(points):
    """A Catmull-Rom spline."""
    p, t = np.vstack([points[0], points, points[-1]]), np.linspace(0, 1, 8)[:, None]
    return np.concatenate(
        [
            b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
            for a, b, c, d in zip(p, p[1:], p[2:], p[3:], strict=False)
        ]
    )


def placed(strokes, random, pad):
    """At any size and place on a pad of this many pixels, with a mouse's tremor."""
    points = np.concatenate(strokes)
    low, size = points.min(axis=0), np.ptp(points, axis=0)
    scale = random.uniform(0.2, 0.92) * pad / size.max()
    corner = 3 + random.random(2) * (pad - 6 - size * scale)
    moved = ((stroke - low) * scale + corner for stroke in strokes)
    return [np.rint(each + random.normal(0, 0.6, each.shape)).clip(0, pad - 1) for each in moved]


def digit(shape, random, pad=200):
    """Narrow or wide, from 10 degrees of backward slant to 20 of forward, and a little askew."""
    width, slant = random.uniform(0.45, 0.85), np.tan(np.radians(random.uniform(-10, 20)))
    turn = np.radians(random.normal(0, 3))
    shear = np.array([[width, 0], [-slant, 1]])
    rotation = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    strokes = [_stroke(text, random, 3.5) @ shear @ rotation for text in shape.split("|")]
    return placed(strokes, random, pad)


def digits(shapes, each, random, pad=200):
    for number, own in shapes.items():
        for index in range(each):
            yield number, digit(own[index % len(own)], random, pad)


def scribble(kind, random, pad=200):
    """A tangle, a zigzag, coils or a hatch."""
    count = int(random.integers(9, 20))
    if kind % 4 == 0:
        strokes = [_curve(random.uniform(0, 100, (count, 2)))]
    elif kind % 4 == 1:
        points = np.column_stack([np.arange(count) % 2 * 100, np.linspace(0, 100, count)])
        strokes = [(points + random.normal(0, 8, points.shape))[:, :: random.choice([1, -1])]]
    elif kind % 4 == 2:
        angles = np.arange(count * 2) * 1.1
        points = np.column_stack([np.cos(angles), np.sin(angles)]) * 30
        strokes = [_curve(points + random.normal(0, 7, points.shape).cumsum(axis=0))]
    else:
        strokes = list(random.uniform(0, 100, (count // 2 + 2, 2, 2)))
    return placed(strokes, random, pad)
