"""kiln report, in headless Chromium, and build --trace."""

import json

from support.browser import start_browser
from support.programs import SAMPLE, SOURCES, TRIANGLE, ProgramTest

NASTY = "</script><img src=x onerror=alert(1)>\"'&amp;{data}<!--.txt"


class InABrowser(ProgramTest):
    def open(self, *words, status=0):
        self.kiln("report", *words, "-o", "page/report.html", status=status)
        self.browser = start_browser(self.addCleanup, "disable-gpu", "window-size=1300,1400")
        self.addCleanup(lambda: self.assertEqual(self.browser.get_log("browser"), []))
        self.browser.get((self.folder / "page/report.html").as_uri())

    def find(self, selector):
        return self.browser.find_elements("css selector", selector)

    def texts(self, selector):
        return self.browser.execute_script("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector)

    def column(self, number, table="assets"):
        return self.texts(f"#{table} .rows .row > :nth-child({number})")

    def test_sizes_order_filter_and_names_that_look_like_markup(self):
        self.write("AssetsToBuild.lua", "return { files = { '**/*.txt', { [[" + NASTY + "]], output = '&amp;.txt' } }, meshes = { '*.mesh' } }")
        for path, size in {"big/a.txt": 60_000, "b.txt": 20_000, NASTY: 9000, "<b>spare": 7}.items():
            self.write(path, "x" * size)
        self.write("odd.mesh", TRIANGLE.replace("{0,0,0}", "{0,0,0, odd = 1}"))
        self.write("bad.mesh", "return {")
        self.open(status=1)
        self.assertEqual(self.column(2), ["big/a.txt", "b.txt", "&amp;.txt", "odd.kmesh", "bad.kmesh"])
        self.assertIn("\\u003c/script>\\u003cimg", self.browser.page_source)
        self.assertEqual(self.column(5)[:3], ["60 kB", "20 kB", "9 kB"])
        self.assertEqual(self.column(7), ["", "", "", "1", "failed"])
        self.assertEqual(self.column(1, "unused"), ["<b>spare"])
        self.assertEqual(self.find("b, img[src=x]"), [])

        def area(name):
            (tile,) = self.find(f".tile[title^='{name}:']")
            return tile.size["width"] * tile.size["height"]

        self.assertAlmostEqual(area("big") / area("b.txt"), 3, delta=0.05)
        self.find("#assets .head button")[1].click()
        self.assertEqual(self.column(2), sorted(self.column(2)))
        self.find("#filter")[0].send_keys("LEFT_out")
        self.assertEqual(self.column(2), ["odd.kmesh"])

    def test_the_sample_has_thumbnails_and_says_who_uses_what(self):
        self.open(SAMPLE, "--out", "built", "--target", "opengl")
        self.find("#filter")[0].send_keys("bricks.")
        self.find("#assets .rows .row")[0].click()
        self.assertEqual(self.find("#details img")[0].get_property("naturalWidth"), 48)
        for user in ("kmat", "models/kiln.kmesh", "scenes/main.scene"):
            link = self.find("#details button")[0]
            self.assertIn(user, link.text)
            link.click()
        self.assertIn("AssetsToBuild.lua", self.texts("#details p"))

    def test_a_model_and_its_clips_have_thumbnails(self):
        self.open(SOURCES / "examples/walk/Content", "--out", "built", "--target", "opengl")
        for name in "character.kmodel", "character@walk.kclip":
            self.find("#filter")[0].clear()
            self.find("#filter")[0].send_keys(name)
            self.find("#assets .rows .row")[0].click()
            self.assertEqual(self.find("#details img")[0].get_property("naturalWidth"), 48, name)

    def test_ten_thousand_assets_make_few_elements_and_all_can_be_reached(self):
        self.write("AssetsToBuild.lua", "return { files = { '*/*' } }")
        for number in range(10_000):
            self.write(f"d{number % 50}/{number}", "x" * (number + 1))
        self.open()
        self.assertLess(len(self.find("*")), 3000)
        self.browser.execute_script("document.getElementById('assets').scrollTop = 1e9")
        self.wait_for(lambda: self.column(2)[-1] == "d0/0")
        self.find(".tile[title^='d7:']")[0].click()
        self.assertEqual(self.texts("#assets-title"), ["Assets: 200"])


class Data(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("AssetsToBuild.lua", "return { meshes = { '*.mesh' } }")
        self.write("quick.mesh", TRIANGLE)
        self.write("lib.lua", "for i = 1, 3e7 do end")
        self.write("slow.mesh", "require 'lib' " + TRIANGLE)

    def test_times_outlast_their_build_and_a_required_file_is_a_used_source(self):
        self.kiln("report")
        report = self.kiln_json("report")
        quick, slow = report["assets"]
        self.assertGreater(slow["microseconds"], 20_000)
        self.assertEqual(slow["source_size"] - quick["source_size"], len("require 'lib' for i = 1, 3e7 do end"))
        self.assertEqual(report["unused"], [])
        self.kiln("clean")
        self.assertFalse((self.folder / "built").exists())

    def test_neither_a_trace_nor_a_report_replaces_a_source(self):
        for words in (["build", "--trace"], ["report", "--json", "-o"]):
            self.assertIn("so it stays", self.kiln(*words, "quick.mesh", status=1).stderr)
            self.assertEqual((self.folder / "quick.mesh").read_text(), TRIANGLE)
            for _ in range(2):
                self.kiln(*words, f"{words[0]}.out")

    def test_a_trace_has_each_job_inside_the_build_and_none_overlaps_in_a_row(self):
        self.kiln("build", "-j1", "--trace", "logs/trace.json")
        events = json.loads((self.folder / "logs/trace.json").read_text())["traceEvents"]
        spans = {event["name"]: (event["ts"], event["ts"] + event["dur"]) for event in events if event["ph"] == "X"}
        times = [spans["build"][0], *spans["slow.mesh"], *spans["quick.mesh"], spans["build"][1]]  # The larger source starts first.
        self.assertEqual(times, sorted(times))
        self.assertGreater(times[2] - times[1], 20_000)
