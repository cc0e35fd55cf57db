"""The scenes of tests/racket/frames.rkt in pygame-ce, drawn in full for each frame.

Prints "SCENE MILLISECONDS" for the median frame. Only circles and text have smooth edges, and the
time to show the surface is not counted.

    python frames.py [--pictures DIR]
"""

import argparse
import math
import os
import statistics
import time
from pathlib import Path

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame
from pygame import Color, draw

pygame.font.init()
FONT_FILE = Path(__file__).parents[2] / "universe/fonts/sans-regular.ttf"
FONTS = {size: pygame.font.Font(FONT_FILE, size) for size in (16, 24)}
COLORS = [Color(name) for name in ("red", "orange", "gold", "forestgreen", "royalblue", "purple")]
_, ORANGE, GOLD, _, ROYAL_BLUE, PURPLE = COLORS
BLACK, WHITE, GRAY, DIM_GRAY, SKY_BLUE = map(Color, ("black", "white", "gray", "dimgray", "skyblue"))
TALL = math.sqrt(3) / 2
screen = pygame.Surface((800, 600), depth=32)


def wave(period, t):
    return 0.5 * (1 + math.sin(t / period))


def ground():
    screen.fill(WHITE)
    draw.rect(screen, BLACK, (0, 0, 800, 600), 1)


def bird(x, y):
    draw.aacircle(screen, GOLD, (x - 4.5, y), 22)
    draw.polygon(screen, ORANGE, [(x + 19.5, y - 6), (x + 26.5, y + 6), (x + 12.5, y + 6)])
    draw.aacircle(screen, BLACK, (x + 10, y - 8), 3)


def sprite(t):
    ground()
    bird(800 * wave(40, t), 300)


def pyramid(t):
    ground()
    for row in range(7):
        for col in range(row + 1):
            top = GOLD if col + row * (row + 1) // 2 == t % 28 else ROYAL_BLUE
            x, y = 400 + 90 * col - 45 * row, 110 + 66 * row
            draw.polygon(screen, DIM_GRAY, [(x - 45, y - 22), (x, y), (x, y + 44), (x - 45, y + 22)])
            draw.polygon(screen, GRAY, [(x + 45, y - 22), (x, y), (x, y + 44), (x + 45, y + 22)])
            draw.polygon(screen, top, [(x, y - 44), (x + 45, y - 22), (x, y), (x - 45, y - 22)])
    bird(200 + 400 * wave(20, t), 80 + 400 * wave(31, t))
    screen.blit(FONTS[24].render(f"Score {t}", True, BLACK), (42, 14))


def balls(t):
    ground()
    for n in range(1000):
        center = (800 * wave(50, t + n * 37), 600 * wave(67, t + n * 91))
        draw.aacircle(screen, COLORS[n % 6], center, 4 + n % 5)


def grid(t):
    for n in range(1200):
        x, y = n % 40 * 20, n // 40 * 20
        draw.rect(screen, COLORS[(t + n * 7) // 10 % 6], (x, y, 20, 20))
        draw.rect(screen, BLACK, (x, y, 21, 21), 1)


def log(t):
    ground()
    for line in range(30):
        string = f"{t + line}: the quick brown fox jumps over the lazy dog"
        screen.blit(FONTS[16].render(string, True, BLACK), (0, 17 * line - 3))


def scroll(t):
    screen.fill(SKY_BLUE)
    camera = 7200 * wave(400, t)
    for n in range(300):
        draw.rect(screen, COLORS[n % 6], (n * 26.5 - 60 - camera, 28 + n * 83 % 520, 120, 24))


def fractal(t):
    # A triangle's other two corners, from its tip, for sides of length 1.
    left, right = (pygame.Vector2(x, TALL).rotate(-t) for x in (-0.5, 0.5))

    def part(tip, side):
        if side == 7:
            draw.polygon(screen, PURPLE, [tip, tip + left * side, tip + right * side])
        else:
            half = side // 2
            for start in (tip, tip + left * half, tip + right * half):
                part(start, half)

    ground()
    part((400, 300) - (left + right) * 448 / 3, 448)


def milliseconds(scene, t):
    start = time.perf_counter()
    scene(t)
    return (time.perf_counter() - start) * 1000


parser = argparse.ArgumentParser()
parser.add_argument("--pictures", type=Path, metavar="DIR", help="also save frame 10 of each scene")
pictures = parser.parse_args().pictures
for scene in (sprite, pyramid, balls, grid, log, scroll, fractal):
    if pictures:
        scene(10)
        pygame.image.save(screen, pictures / f"{scene.__name__}.png")
    print(scene.__name__, f"{statistics.median(milliseconds(scene, t) for t in range(200)):.4f}")
