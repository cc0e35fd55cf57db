"""Measures a window of ours beside one of Racket's, and prints a table in Markdown.

    cargo build --release -p tests --bin specimen
    xvfb-run -a -s '-screen 0 1000x800x24' python3 tests/python/window.py

It presses keys through XTEST and reads the display's own pixels, so it times what a person sees.
"""

import ctypes as c
import os
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RED, BLUE = 0xFF0000, 0x0000FF
SPOT = (400, 400)
SPACE = 0x20
LAUNCHES, KEYS, IDLE_SECONDS = 5, 100, 10

x11, xtest = c.CDLL("libX11.so.6"), c.CDLL("libXtst.so.6")
for function in x11.XOpenDisplay, x11.XGetImage, x11.XDefaultRootWindow:
    function.restype = c.c_void_p
display = c.c_void_p(x11.XOpenDisplay(None))
root = c.c_void_p(x11.XDefaultRootWindow(display))


def pixel():
    image = c.c_void_p(x11.XGetImage(display, root, *SPOT, 1, 1, c.c_ulong(0xFFFFFF), 2))
    color = x11.XGetPixel(image, 0, 0) & 0xFFFFFF
    x11.XDestroyImage(image)
    return color


def milliseconds_until(shows, start):
    while not shows(pixel()):
        if time.perf_counter() - start > 60:
            raise TimeoutError("the window did not change")
        time.sleep(0.0002)
    return (time.perf_counter() - start) * 1000


def key_delay():
    time.sleep(random.uniform(0.05, 0.1))
    after, start = RED ^ BLUE ^ pixel(), time.perf_counter()
    for down in True, False:
        xtest.XTestFakeKeyEvent(display, x11.XKeysymToKeycode(display, c.c_ulong(SPACE)), down, c.c_ulong(0))
    return milliseconds_until(after.__eq__, start)


def cpu_seconds(process):
    tasks = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9


def use(process):
    time.sleep(1)
    before = cpu_seconds(process)
    time.sleep(IDLE_SECONDS)
    idle = (cpu_seconds(process) - before) / IDLE_SECONDS * 100
    peak = Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]
    delays = sorted(key_delay() for _ in range(KEYS))
    return [int(peak) / 1000, statistics.median(delays), delays[KEYS * 95 // 100], idle]


def measure(command):
    launches = []
    while True:
        start = time.perf_counter()
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        try:
            launches.append(milliseconds_until(RED.__eq__, start))
            if len(launches) == LAUNCHES:
                return [statistics.median(launches), *use(process)]
        finally:
            process.kill()
            process.wait()
            milliseconds_until(lambda color: color not in (RED, BLUE), time.perf_counter())


manager = subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL)
try:
    time.sleep(1)
    ours = measure([Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release/specimen", "lamp"])
    with tempfile.TemporaryDirectory() as folder:
        program = shutil.copy(ROOT / "tests/racket/lamp.rkt", folder)
        subprocess.run(["raco", "make", program], check=True)
        racket = measure(["racket", program])
finally:
    manager.kill()

print("| | Ours | Racket | Racket ÷ ours |\n| --- | --- | --- | --- |")
names = ["Launch to first picture, ms", "Peak memory, MB", "Key to pixels, median ms", "Key to pixels, 95th percentile ms", "Idle, % of a core"]
for name, a, b in zip(names, ours, racket):
    print(f"| {name} | {a:.1f} | {b:.1f} | {b / a:.1f} |")
