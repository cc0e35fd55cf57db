"""The scenes of tests/racket/frames.rkt in pygame-ce, drawn in full for each frame.

Prints "SCENE MILLISECONDS" for the median frame. Polygons have no smooth edges, and the time to
show the surface is not counted. As a pygame programmer would, this enlarges the tiles once, and
keeps the painting on a surface.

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
from pygame import Color, draw, gfxdraw, transform

pygame.font.init()
FONT_FILE = Path(__file__).parents[2] / "universe/image/fonts/sans-regular.ttf"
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


def shaded(side, shift):
    pixels = (((x + shift) % 256, (y + 3 * shift) % 256, x * y % 256) for y in range(side) for x in range(side))
    picture = pygame.image.frombytes(bytes(channel for pixel in pixels for channel in pixel), (side, side), "RGB")
    surface = pygame.Surface((side, side), depth=32)
    surface.blit(picture, (0, 0))
    return surface


PHOTO = pygame.Surface((1000, 1000), pygame.SRCALPHA)
PHOTO.blit(shaded(1000, 0), (0, 0))


def photo(t):
    ground()
    turned = transform.rotozoom(PHOTO, 1.7 * t, 1 / 3)
    screen.blit(turned, turned.get_rect(center=(400, 300)))


def lines(t):
    ground()
    for n in range(100):
        angle = n * 0.0314 + t * 0.01
        x, across, down = 300 + 2 * n, 280 * math.cos(angle), 280 * math.sin(angle)
        draw.aaline(screen, COLORS[n % 6], (x - across, 300 - down), (x + across, 300 + down))


SEE_THROUGH = [Color(color.r, color.g, color.b, 128) for color in COLORS]
# The ten corners of a star whose tips are 1 apart.
STAR = [pygame.Vector2(0, -0.8507 if n % 2 == 0 else -0.3249).rotate(36 * n) for n in range(10)]


def stars(t):
    ground()
    for n in range(300):
        side, angle = 10 + 20 * wave(9, t + n * 5), -(3 * t + 7 * n)
        center = pygame.Vector2(n * 131 % 800, n * 71 % 600)
        corners = [center + corner.rotate(angle) * side for corner in STAR]
        gfxdraw.filled_polygon(screen, corners, SEE_THROUGH[n % 6])


TILES = [transform.smoothscale(shaded(16, shift), (48, 48)) for shift in (0, 60, 120, 180)]


def tiles(t):
    camera = 3 * t
    for row in range(13):
        for column in range(camera // 48, camera // 48 + 18):
            screen.blit(TILES[(column * column + row * 3) % 4], (48 * column - camera, 48 * row))


def add_dab(n):
    draw.aacircle(PAINTING, COLORS[n // 50 % 6], (800 * wave(53, n), 600 * wave(71, n)), 6)


ground()
PAINTING = screen.copy()
for dab in range(5000):
    add_dab(dab)


def painting(t):
    add_dab(5000 + t)
    screen.blit(PAINTING, (0, 0))


def milliseconds(scene, t):
    start = time.perf_counter()
    scene(t)
    return (time.perf_counter() - start) * 1000


parser = argparse.ArgumentParser()
parser.add_argument("--pictures", type=Path, metavar="DIR", help="also save frame 10 of each scene")
pictures = parser.parse_args().pictures
for scene in (sprite, pyramid, balls, grid, log, scroll, fractal, photo, lines, stars, tiles, painting):
    if pictures:
        scene(10)
        pygame.image.save(screen, pictures / f"{scene.__name__}.png")
    print(scene.__name__, f"{statistics.median(milliseconds(scene, t) for t in range(200)):.4f}")
