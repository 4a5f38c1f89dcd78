"""The list `sounds`. Python's wave, SoX and the codecs' own programs make the sources and judge the results."""

import math
import struct
import wave
from pathlib import Path

from support.programs import ProgramTest

DEBIAN_SOUNDS = Path("/usr/share/sounds/freedesktop/stereo")


def tone(count, period, height=0.5):
    return [height * math.sin(2 * math.pi * at / period) for at in range(count)]


def wav_file(samples, rate=44100, channels=1, loop=None, is_float=False):
    """The loop has its first and its last frame."""
    data = struct.pack(f"<{len(samples)}f", *samples) if is_float else struct.pack(f"<{len(samples)}h", *(round(32767 * it) for it in samples))
    size = 4 if is_float else 2
    chunks = {b"fmt ": struct.pack("<2H2I2H", 3 if is_float else 1, channels, rate, rate * channels * size, channels * size, 8 * size), b"data": data}
    if loop:
        chunks[b"smpl"] = struct.pack("<28xI12x2I8x", 1, *loop)
    body = b"WAVE" + b"".join(name + struct.pack("<I", len(it)) + it for name, it in chunks.items())
    return b"RIFF" + struct.pack("<I", len(body)) + body


class SoundTest(ProgramTest):
    def cook(self, source, *settings, status=0):
        """The source is the bytes of a file, or the name of one. Returns the result's samples, of which 1 is full scale."""
        if isinstance(source, bytes):
            (self.folder / "a.wav").write_bytes(source)
            source = "a.wav"
        self.output = "out.ogg" if "encoding=ogg" in settings else "out.wav"
        self.messages = self.kiln("cook", "sound", source, self.output, *(f"--set={it}" for it in settings), status=status).stderr
        if status == 0:
            self.facts, self.file = self.kiln_json("inspect", self.output), (self.folder / self.output).read_bytes()
            return self.decoded(self.output)

    def decoded(self, name):
        self.run_program("sox", name, "-t", "f32", "decoded")
        return [it for (it,) in struct.iter_unpack("<f", (self.folder / "decoded").read_bytes())]

    def assert_near(self, got, expected, tolerance):
        self.assertLessEqual(max(abs(a - b) for a, b in zip(got, expected, strict=True)), tolerance)

    def loop(self):
        return self.facts.get("loop_start"), self.facts.get("loop_end")


class Sources(SoundTest):
    samples = [it for pair in zip(tone(9000, 50), tone(9000, 130, 0.25)) for it in pair]

    def setUp(self):
        super().setUp()
        (self.folder / "a.wav").write_bytes(wav_file(self.samples, 22050, 2))

    def test_every_lossless_form_gives_the_same_file(self):
        self.cook("a.wav")
        expected = self.file
        with wave.open(str(self.folder / "out.wav")) as own, wave.open(str(self.folder / "a.wav")) as source:
            self.assertEqual((own.getparams(), own.readframes(9000)), (source.getparams(), source.readframes(9000)))
        self.assertAlmostEqual(self.facts["duration"], 9000 / 22050)
        for *flags, name in ["b.flac"], ["b.aiff"], ["-b24", "b.wav"], ["-efloat", "b.wav"], ["-B", "b.wav"], ["-tflac", "B.WAV"]:
            self.run_program("sox", "a.wav", *flags, name)
            self.cook(name)
            self.assertEqual(self.file, expected, flags)

    def test_a_lossy_source_has_its_length_and_its_timing(self):
        for *command, name in ["oggenc", "-q8", "a.wav", "-o", "b.ogg"], ["lame", "-b160", "--tt", "é" * 99, "a.wav", "b.mp3"], ["lame", "-V0", "a.wav", "b.mp3"]:
            self.run_program(*command, name)
            self.assert_near(self.cook(name), self.samples, 0.05)

    def test_opus_has_48000_frames_in_a_second_whatever_it_was_made_from(self):
        self.run_program("opusenc", "--comment=LOOPSTART=4800", "--comment=LOOPLENGTH=9600", "a.wav", "b.opus")
        self.assertAlmostEqual(len(self.cook("b.opus")), 2 * 9000 * 48000 / 22050, delta=4)
        self.assertEqual((self.facts["rate"], self.loop()), (48000, (4800, 14400)))

    def test_junk_may_follow_an_mp3_but_not_lie_inside_it(self):
        self.run_program("lame", "-t", "a.wav", "b.mp3")
        whole, expected = (self.folder / "b.mp3").read_bytes(), self.cook("b.mp3")
        self.assertEqual(self.cook(whole + b"LYRICSBEGIN" + b"la " * 1000), expected)
        self.cook(whole + bytes(3000) + whole, status=1)
        self.assertIn("damaged", self.messages)

    def test_rf64_is_read_as_a_plain_wav(self):
        plain = wav_file(self.samples, 22050, 2, loop=(100, 1099))
        sizes = b"ds64" + struct.pack("<I3QI", 28, len(plain) + 28, 36000, 9000, 0)
        rf64 = b"RF64\xff\xff\xff\xffWAVE" + sizes + plain[12:].replace(b"data" + struct.pack("<I", 36000), b"data\xff\xff\xff\xff")
        self.assertEqual(self.cook(plain), self.cook(rf64))
        self.assertEqual(self.loop(), (100, 1100))
        self.cook(rf64[:20000], status=1)
        self.assertIn("cut short", self.messages)

    def test_an_aiff_loop_that_cannot_be_kept_is_an_error(self):
        self.run_program("sox", "a.wav", "b.aiff")
        for held, released, cause in (2, 0, "plays backwards"), (0, 1, "after a key's release"):
            markers = b"MARK" + struct.pack(">IH" + "HI2x" * 2, 18, 2, 1, 100, 2, 1100)
            body = (self.folder / "b.aiff").read_bytes()[8:] + markers + b"INST" + struct.pack(">I8x6H", 20, held, 1, 2, released, 1, 2)
            self.cook(b"FORM" + struct.pack(">I", len(body)) + body, status=1)
            self.assertIn(cause, self.messages)

    def test_unusual_speakers_survive_flac_and_are_refused_for_ogg(self):
        for channels, mask in (3, 0xB), (7, 0x13F):
            (self.folder / "a.wav").write_bytes(wav_file(tone(channels * 100, 50), channels=channels))
            self.run_program("sox", "a.wav", "b.flac")
            self.run_program("metaflac", f"--set-tag=WAVEFORMATEXTENSIBLE_CHANNEL_MASK=0x{mask:04X}", "b.flac")
            self.cook("b.flac")
            self.assertEqual(struct.unpack_from("<I", self.file, self.file.index(b"fmt ") + 28), (mask,))
            self.cook("b.flac", "encoding=ogg", status=1)
            self.assertIn("other speakers", self.messages)

    def test_padding_and_old_tags_are_no_part_of_a_sound(self):
        for encoding in "ms-adpcm", "ima-adpcm", "gsm-full-rate":
            self.run_program("sox", "a.wav", "-c1", "-e", encoding, "b.wav")
            self.assertEqual(len(self.cook("b.wav")), 9000)
        self.run_program("sox", "a.wav", "b.flac")
        self.assert_near(self.cook((self.folder / "b.flac").read_bytes() + b"TAG" + bytes(125)), self.samples, 0.0001)

    def test_an_outputs_extension_tells_the_truth(self):
        self.kiln("cook", "sound", "a.wav", "b.ogg")
        self.assertEqual(self.kiln_json("inspect", "b.ogg")["format"], "ogg")
        self.assertIn("would hold a wav file", self.kiln("cook", "sound", "a.wav", "b.mp3", status=1).stderr)

    def test_debians_sounds_are_what_sox_decodes(self):
        for name in "bell", "complete", "phone-outgoing-busy":
            self.assert_near(self.cook(DEBIAN_SOUNDS / f"{name}.oga"), self.decoded(DEBIAN_SOUNDS / f"{name}.oga"), 1 / 32768)

    def test_six_channels_keep_their_speakers_through_ogg(self):
        samples = [it for frame in zip(*(tone(8000, 400 + 60 * channel, 0.3) for channel in range(6))) for it in frame]
        (self.folder / "a.wav").write_bytes(wav_file(samples, channels=6))
        self.run_program("oggenc", "-q10", "a.wav", "-o", "b.ogg")
        self.assert_near(self.cook("b.ogg"), samples, 0.15)
        self.cook("a.wav", "encoding=ogg", "quality=10")
        self.assert_near(self.decoded("out.ogg"), self.decoded("b.ogg"), 0.15)

    def test_a_damaged_file_fails_with_the_cause(self):
        for command in ["sox", "a.wav", "b.flac"], ["sox", "a.wav", "b.aiff"], ["oggenc", "a.wav", "-o", "b.ogg"], ["lame", "a.wav", "b.mp3"]:
            self.run_program(*command)
        for file in [(self.folder / it).read_bytes() for it in ("a.wav", "b.flac", "b.aiff", "b.ogg", "b.mp3")]:
            self.cook(file[: len(file) * 3 // 4], status=1)
            self.assertRegex(self.messages, "a.wav:1:1: error: cannot read the sound: .*cut short")
        for file, cause in (b"", "empty"), (b"<html>" * 9, "not recognised"), (wav_file([]), "no samples"), (wav_file([math.nan], is_float=True), "not a number"):
            self.cook(file, status=1)
            self.assertIn(cause, self.messages)


class Loops(SoundTest):
    def test_a_loop_survives_in_both_encodings_for_other_programs_too(self):
        source = wav_file(tone(5000, 100), loop=(1000, 3999))
        self.cook(source)
        self.assertEqual((self.loop(), struct.unpack_from("<2I", self.file, self.file.rindex(b"smpl") + 52)), ((1000, 4000), (1000, 3999)))
        self.assertEqual(len(self.cook(source, "encoding=ogg")), 5000)
        self.assertIn("LOOPSTART=1000\nLOOPLENGTH=3000\n", self.run_program("vorbiscomment", "out.ogg").stdout)

    def test_the_tags_of_ogg_flac_and_mp3(self):
        (self.folder / "a.wav").write_bytes(wav_file(tone(50000, 100)))
        for *command, name in (
            ["oggenc", "-cLOOPSTART=441", "-cLOOPLENGTH=43659", "a.wav", "-o", "b.ogg"],
            ["flac", "-Tloop_start=0.01", "-Tloop_end=0:01", "a.wav", "-o", "b.flac"],
            ["lame", "--tv", "TXXX=LOOPSTART=441", "--tv", "TXXX=LOOPEND=44100", "a.wav", "b.mp3"],
        ):
            self.run_program(*command, name)
            self.cook(name)
            self.assertEqual(self.loop(), (441, 44100), name)

    def test_a_resampled_loop_has_no_seam(self):
        samples = self.cook(wav_file(tone(1000, 100)), "loop=true", "rate=48000")
        self.assertEqual((self.loop(), self.facts["rate"]), ((0, 1088), 48000))
        self.assert_near(samples, tone(1088, 108.8), 0.0005)

    def test_a_very_short_loop_keeps_its_pitch(self):
        samples = self.cook(wav_file(tone(24000, 100), 48000, loop=(20000, 20099)), "rate=11025")
        self.assert_near(samples[100:400], tone(400, 100 * 11025 / 48000)[100:], 0.04)
        self.assertAlmostEqual(self.loop()[0], 20000 * 11025 / 48000, delta=3)

    def test_trimming_moves_the_loop_and_never_cuts_it(self):
        self.assertEqual(len(self.cook(wav_file([0] * 500 + [0.5] * 100 + [0] * 400, loop=(550, 799)), "trim_silence=true")), 300)
        self.assertEqual(self.loop(), (50, 300))

    def test_a_loop_outside_the_sound_fails_until_a_setting_replaces_it(self):
        self.cook(wav_file(tone(100, 10), loop=(50, 499)), status=1)
        self.assertIn("loops from frame 50 to 500, and has 100 frames", self.messages)
        self.cook("a.wav", "loop=false")
        self.assertEqual(self.loop(), (None, None))


class Edits(SoundTest):
    def test_mono_is_the_mean_of_the_channels(self):
        self.assert_near(self.cook(wav_file([0.5, 0.25, -0.5, 0], channels=2), "mono=true"), [0.375, -0.25], 0.0001)
        self.cook(wav_file([0.5, -0.5], channels=2), "mono=true", status=1)
        self.assertIn("cancel each other out", self.messages)

    def test_a_lower_rate_keeps_what_it_can_hold_and_folds_nothing_back(self):
        both = [a + b for a, b in zip(tone(48000, 48, 0.4), tone(48000, 3, 0.4))]
        self.assert_near(self.cook(wav_file(both, 48000), "rate=24000")[500:-500], tone(24000, 24, 0.4)[500:-500], 0.0005)

    def test_loudness_is_that_of_the_standard(self):
        # By ITU-R BS.1770, a sine of 997 Hz at full scale in one channel measures -3.01 LUFS.
        for rate in 22050, 48000:
            self.assertAlmostEqual(max(self.cook(wav_file(tone(rate, rate / 997), rate), "loudness=-23.01")), 0.1, delta=0.001)

    def test_nothing_clips_silently(self):
        self.assert_near(self.cook(wav_file(tone(400, 40, 2), is_float=True)), tone(400, 40, 1), 0.0001)
        self.assertIn("turned down by 6.02 dB", self.messages)
        square = wav_file(([1] * 50 + [-1] * 50) * 100)
        for setting in "rate=48000", "encoding=ogg":
            self.cook(square, setting)
            self.assertIn("would clip, so it is turned down", self.messages)
            self.assertLessEqual(self.facts["peak_db"], 0)
        self.cook(wav_file(tone(44100, 100)), "loudness=-1", status=1)
        self.assertIn("set loudness to -4 or less", self.messages)

    def test_ogg_has_the_same_bytes_each_time_and_a_vorbis_source_is_not_encoded_again(self):
        source = wav_file(tone(20000, 70))
        self.assert_near(self.cook(source, "encoding=ogg"), tone(20000, 70), 0.05)
        first = self.file
        self.cook(source, "encoding=ogg")
        self.assertEqual(self.file, first)
        self.assertNotIn("WARNING", self.run_program("ogginfo", "out.ogg").stdout)
        self.assertEqual(self.cook(DEBIAN_SOUNDS / "bell.oga", "encoding=ogg"), self.decoded(DEBIAN_SOUNDS / "bell.oga"))
