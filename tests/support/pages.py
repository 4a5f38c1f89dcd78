"""Building fonts and atlases, and reading them as docs/formats.md says."""

import struct
from pathlib import Path

from support.images import levels_of
from support.programs import ProgramTest

FONTS = Path("/usr/share/fonts")
DEJAVU = FONTS / "truetype/dejavu/DejaVuSans.ttf"
CANTARELL = FONTS / "opentype/cantarell/Cantarell-Regular.otf"
NOTO_CJK = FONTS / "opentype/noto/NotoSansCJK-Regular.ttc"
EMOJI = FONTS / "truetype/noto/NotoColorEmoji.ttf"
INTER = next(FONTS.rglob("Inter.var.ttf"))


def records_of(file, tag, layout):
    at = 32
    while True:
        own, count, size = struct.unpack_from("<4s2I", file, at)
        if own == tag.encode():
            return list(struct.iter_unpack(layout, file[at + 16 : at + 16 + count * size]))
        at += 16 + (count * size + 15) // 16 * 16


class Font:
    def __init__(self, file, pages):
        self.pages = [levels_of(it)[0].getchannel("R") for it in pages]
        ((*_, self.columns),) = records_of(file, "FONT", "<4fI")
        self.classes = {code: pair for code, *pair in records_of(file, "CHAR", "<I2H")}
        self.characters = "".join(map(chr, list(self.classes)[:-1]))
        self.glyphs, self.kerns = records_of(file, "GLYF", "<f2h5H2x"), records_of(file, "KERN", "<h")

    def kerning(self, first, second):
        """It is in 8192ths of an em."""
        return self.kerns[self.classes[ord(first)][0] * self.columns + self.classes[ord(second)][1]][0]

    def glyph(self, character, size_number=0):
        """Returns its advance, the place of its top left, and its picture."""
        advance, left, top, page, x, y, width, height = self.glyphs[size_number * len(self.classes) + self.characters.index(character)]
        return advance, (left, top), self.pages[page].crop((x, y, x + width, y + height))


class PagesTest(ProgramTest):
    def build_entry(self, kind, path, settings, status):
        self.write("AssetsToBuild.lua", f"return {{ {kind} = {{ {{ path = '{path}', {settings} }} }} }}")
        result = self.kiln("build", status=status)
        self.built, self.messages = sorted(line.split("/")[-1] for line in result.stdout.splitlines() if line.startswith("built ")), result.stderr

    def read_built(self, name):
        """Returns the file and its pages."""
        self.facts = self.kiln_json("inspect", f"built/opengl/data/{name}")
        top = self.folder / "built/opengl"
        return (top / "data" / name).read_bytes(), [(top / it["path"]).read_bytes() for it in self.facts["pages"]]
