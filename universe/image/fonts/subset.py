"""Makes the built-in fonts. Needs fonttools, brotli, Liberation 2.1.5, DejaVu 2.37,
and twemoji.woff2 from the npm package twemoji-colr-font 15.0.3.

    python3 subset.py LIBERATION_DIR DEJAVU_DIR TWEMOJI_FILE
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

# The commonest Latin, Greek and Cyrillic letters, punctuation and signs. A browser draws the others.
PAGE_LETTERS = "20-17F,218-21B,384-3CE,400-45F,490-491,2010-2027,2030-203A,20AC,2116,2122,2212,2260-2265"
# What a page's inspector and notices mostly show.
CAPTION_LETTERS = "20-FF,2010-2027"
# All of those three scripts, with their accents and the currencies.
LETTERS = PAGE_LETTERS + ",180-52F,1E00-1FFF,20A0-20BF,2C60-2C7F,A720-A7FF"
# Arrows, mathematics, shapes, stars, faces, chess, card suits, notes, dice and ticks.
SYMBOLS = (
    "2070-208E,2190-21AA,21B0-21BB,21C4-21C6,21D0-21D5,21E6-21E9,2200-222B,2248,2261,2318,232B,23CE,"
    "2580-2593,25A0-25CF,2600-2606,2610-2612,2620,2639-263C,2640,2642,2654-266F,2680-2685,2690-2694,"
    "26A0-26A1,2708,2713-2718,2744,2764,27A1,2B05-2B07"
)


def make(source, name, characters, folder="."):
    font = TTFont(source, recalcTimestamp=False)
    # A page has the long licence of the symbols in its credits.
    names = [0, 14] if (folder, name) == ("page", "symbols") else [0, 13, 14]
    options = subset.Options(hinting=False, layout_features=[], notdef_outline=True, name_IDs=names)
    options.drop_tables += ["GPOS", "GSUB", "GDEF", "MATH", "FFTM", "kern"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(characters))
    subsetter.subset(font)
    # Both licences ask that a changed font get another name.
    for name_id in (1, 4, 6):
        font["name"].setName(f"universe-{name}", name_id, 3, 1, 0x409)
    font.save(Path(__file__).parent / folder / f"{name}.ttf")


def make_emoji(source):
    font = TTFont(source, recalcTimestamp=False)
    font.flavor = None
    font["post"].formatType = 3
    # Each emoji fills the square of an em, and a line needs no more.
    glyphs = [font["glyf"][layer.name] for layer in font["COLR"].ColorLayers[font.getBestCmap()[0x1F7E5]]]
    top = max(glyph.yMax for glyph in glyphs)
    font["hhea"].ascent, font["hhea"].descent = top, top - font["head"].unitsPerEm
    font["OS/2"].sTypoAscender, font["OS/2"].sTypoDescender = font["hhea"].ascent, font["hhea"].descent
    font["name"].removeNames(nameID=3)
    for record in font["name"].names:
        if record.nameID in (1, 4, 6):
            record.string = "universe-emoji"
    font.save(Path(__file__).with_name("emoji.ttf"))


liberation, dejavu, twemoji = map(Path, sys.argv[1:])
for family in ("Sans", "Serif", "Mono"):
    for style in ("Regular", "Bold", "Italic", "BoldItalic"):
        source, name = liberation / f"Liberation{family}-{style}.ttf", f"{family}-{style}".lower()
        make(source, name, LETTERS)
        make(source, name, PAGE_LETTERS, "page")
make(liberation / "LiberationMono-Regular.ttf", "mono-caption", CAPTION_LETTERS, "page")
for folder in (".", "page"):
    make(dejavu / "DejaVuSans.ttf", "symbols", SYMBOLS, folder)
make_emoji(twemoji)
