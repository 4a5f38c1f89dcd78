"""The list `fonts`. HarfBuzz's own program and Pillow's FreeType are the judges."""

import json
import shutil
import struct

from PIL import Image, ImageDraw, ImageFont, ImageStat

from support.pages import DEJAVU, EMOJI, FONTS, INTER, NOTO_CJK, Font, PagesTest
from support.programs import SOURCES


class FontTest(PagesTest):
    def build(self, source=DEJAVU, settings="", status=0):
        (self.folder / "a.ttf").write_bytes(source if isinstance(source, bytes) else source.read_bytes())
        self.build_entry("fonts", "a.ttf", settings, status)
        return Font(*self.read_built("a.kfont")) if status == 0 else None

    def advances_by_harfbuzz(self, source, texts, *flags):
        self.write("texts", "\n".join(texts))
        flags = "--font-size=8192", "--features=-liga,-calt", "--output-format=json", "--text-file=texts", *flags
        return [[it["ax"] for it in json.loads(line)] for line in self.run_program("hb-shape", source, *flags).stdout.splitlines()]


def ink_of(picture):
    return ImageStat.Stat(picture).sum[0] / 255


class Glyphs(FontTest):
    def test_a_path_alone_gives_a_distance_field_of_latin_1(self):
        font = self.build()
        self.assertEqual(font.characters, "".join(chr(it) for it in (*range(32, 127), *range(160, 256)) if it != 0xAD))
        self.assertEqual((self.facts["glyph_count"], self.facts["distance_field"], self.messages), (190, True, ""))
        self.assertEqual([round(2048 * self.facts[it]) for it in ("ascent", "descent")], [1901, 483])

    def drawn_by_pillow(self, character, size, corner, extent):
        picture = Image.new("L", extent)
        ImageDraw.Draw(picture).text((-corner[0], -corner[1]), character, 255, ImageFont.truetype(str(DEJAVU), size), anchor="ls")
        return picture

    def assert_same_shape(self, own, expected, share):
        own, expected = ([it >= 128 for it in picture.getdata()] for picture in (own, expected))
        self.assertLess(sum(a != b for a, b in zip(own, expected)), share * sum(expected))

    def test_a_distance_field_has_the_outline_at_ten_times_its_size(self):
        font = self.build(settings="ranges = { 'g', 'É', '@' }")
        for character in "gÉ@":
            _, (left, top), field = font.glyph(character)
            large = field.resize((10 * field.width, 10 * field.height), Image.BILINEAR)
            self.assert_same_shape(large, self.drawn_by_pillow(character, 480, (10 * left, 10 * top), large.size), 0.04)

    def test_each_size_of_bitmaps_lies_where_freetype_draws_it(self):
        font = self.build(settings="sizes = { 200, 100 }, hinting = 'none', ranges = 'a-z', page_size = 256")
        self.assertGreater(len(font.pages), 3)
        for number, size in enumerate((100, 200)):
            for character in "agjw":
                advance, corner, picture = font.glyph(character, number)
                self.assertEqual(advance, round(self.advances_by_harfbuzz(DEJAVU, [character])[0][0] * size / 8192))
                self.assert_same_shape(picture, self.drawn_by_pillow(character, size, corner, picture.size), 0.1)

    def test_a_font_of_icons_has_them_all(self):
        self.assertIn("\uf015", self.build(next(FONTS.rglob("FontAwesome.otf")), "sizes = 8").characters)

    def test_mono_hinting_has_no_greys(self):
        self.assertEqual(set(self.build(settings="sizes = 12, hinting = 'mono'").pages[0].getdata()), {0, 255})

    def test_kerning_is_harfbuzzs_for_every_pair_of_letters(self):
        letters = "AFLPTVWYadefortvwy.,7"
        pairs = [a + b for a in letters for b in letters]
        for source, settings, flags in (DEJAVU, "", ()), (NOTO_CJK, "", ()), (INTER, "weight = 800,", ["--variations=wght=800"]):
            with self.subTest(source.name):
                font = self.build(source, settings + "sizes = 8, ranges = 'ascii'")
                kerned, plain = (self.advances_by_harfbuzz(source, pairs, *flags, *more) for more in ((), ["--features=-kern,-liga,-calt"]))
                self.assertEqual([font.kerning(*it) for it in pairs], [sum(a) - sum(b) for a, b in zip(kerned, plain)])
                self.assertLess(font.kerning("T", "o"), -100)


def words(*numbers):
    return struct.pack(f">{len(numbers)}H", *numbers)


class OldKerning(FontTest):
    """The font has the glyphs of a space, A and V. Its `kern` table brings V nearer to A by an eighth of an em."""

    def kerning_with(self, **replaced):
        file = (SOURCES / "tests/released/2/sources/boxes.ttf").read_bytes()
        tables = {tag: file[at : at + size] for tag, _, at, size in struct.iter_unpack(">4s3I", file[12 : 12 + 16 * file[5]])}
        tables |= {tag.encode(): it for tag, it in replaced.items()}
        head, body = words(1, 0, len(tables), 0, 0, 0), b""
        for tag, table in sorted(tables.items()):
            head += struct.pack(">4s3I", tag, 0, 12 + 16 * len(tables) + len(body), len(table))
            body += table + bytes(-len(table) % 4)
        font = self.build(head + body, "sizes = 8")
        return font.kerning("A", "V"), font.kerning("V", "A")

    def test_it_holds_for_a_script_that_gpos_does_not_kern(self):
        def gpos(script):
            scripts = words(1) + script + words(8, 4, 0, 0, 0xFFFF, 1, 0)
            features = words(1) + b"kern" + words(8, 0, 1, 0)
            widens_the_space = words(1, 4, 1, 0, 1, 8, 1, 8, 4, 10, 1, 1, 1)
            return words(1, 0, 10, 30, 44) + scripts + features + widens_the_space

        self.assertEqual(self.kerning_with(GPOS=gpos(b"grek")), (-1024, 0))
        self.assertEqual(self.kerning_with(GPOS=gpos(b"latn")), (0, 0))

    def test_it_holds_where_the_only_character_map_is_mac_roman(self):
        glyphs = bytes(" AV".find(chr(code)) + 1 for code in range(256))
        names = words(2, 0) + bytes(28) + words(4, 0, 3, 36, 57)  # The standard numbers of those glyphs' names.
        self.assertEqual(self.kerning_with(cmap=words(0, 1, 1, 0, 0, 12, 0, 262, 0) + glyphs, post=names), (-1024, 0))


class Faces(FontTest):
    def test_a_weight_or_a_named_style_of_a_variable_font(self):
        inks = [ink_of(self.build(INTER, f"sizes = 40, ranges = 'l', {it}").glyph("l")[2]) for it in ("weight = 100", "", "weight = 600", "face = 'semi-bold'")]
        self.assertTrue(2 * inks[0] < inks[1] < 0.8 * inks[2] and inks[2] == inks[3], inks)
        self.build(INTER, "weight = 950", status=1)
        self.assertIn("wght from 100 to 900", self.messages)
        self.build(DEJAVU, "weight = 700", status=1)
        self.assertIn("no variable font", self.messages)

    def test_a_face_of_a_collection(self):
        first, japanese, chinese = (
            self.build(NOTO_CJK, f"sizes = 40, ranges = '骨', {it}").glyph("骨")[2] for it in ("", "face = 'Noto Sans CJK JP'", "face = 'Noto Sans CJK SC'")
        )
        self.assertTrue(first == japanese != chinese)
        self.build(NOTO_CJK, "face = 'Bold'", status=1)
        self.assertIn("Noto Sans CJK KR Regular", self.messages)

    def test_a_damaged_font_fails_with_the_cause(self):
        whole = DEJAVU.read_bytes()
        for source, cause in (whole[:400_000], "cut short"), (whole[:9], "cut short"), (b"", "damaged"), (b"<html>" * 9, "damaged"), (EMOJI, "only pictures"):
            self.build(source, status=1)
            self.assertRegex(self.messages, f"a.ttf:1:1: error: .*{cause}")


class Texts(FontTest):
    settings = "sizes = 16, text = 'Text/*.txt', fallbacks = 'cjk.ttc'"

    def setUp(self):
        super().setUp()
        shutil.copy(NOTO_CJK, self.folder / "cjk.ttc")

    def test_a_new_line_cooks_just_its_glyphs_and_a_reworded_one_cooks_nothing(self):
        self.write("Text/a.txt", "ab\n")
        self.assertEqual(self.build(settings=self.settings).characters, " ab")
        self.write("Text/b.txt", "日本\n")
        font = self.build(settings=self.settings)
        self.assertEqual((font.characters, font.glyph("日")[0]), (" ab日本", 16))
        self.write("Text/b.txt", "本日 ba\n")
        self.build(settings=self.settings)
        self.assertEqual(self.built, [])

    def test_each_way_of_saving_the_text_gives_the_same_font(self):
        for encoding, text in ("utf-8-sig", "é日\r\n"), ("utf-16", "é日\r\n"), ("utf-8", "é\t日\r"):
            self.write("Text/a.txt", "").write_bytes(text.encode(encoding))
            self.assertEqual(self.build(settings=self.settings).characters, " é日")
        self.write("Text/a.txt", r'"\u65e5" &#x672C;')
        self.assertLessEqual(set("日本"), set(self.build(settings=self.settings).characters))
        self.write("Text/a.txt", "").write_bytes("a\n日本".encode("shift_jis"))
        self.build(settings=self.settings, status=1)
        self.assertIn("Text/a.txt:2:1: error: the text is not UTF-8", self.messages)

    def test_a_character_that_no_font_has_is_an_error_at_its_line(self):
        self.write("Text/a.txt", "one\ntwo 🦖\n")
        self.build(settings=self.settings, status=1)
        self.assertRegex(self.messages, r"Text/a.txt:2:5: error: .*no glyph for '🦖' \(U\+1F996\)")

    def test_a_script_that_needs_shaping_is_an_error_at_its_line(self):
        self.write("Text/a.txt", "one\nسلام\n")
        self.build(settings=self.settings, status=1)
        self.assertRegex(self.messages, "Text/a.txt:2:1: error: .*needs shaping")
