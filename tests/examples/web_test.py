"""The second sample in Chromium, from a server that has only its page, its program and its pack."""

import functools
import http.server
import io
import shutil
import threading

from PIL import Image
from selenium.webdriver import ActionChains

from examples import walk_test
from examples.game_test import changed_pixels
from support.browser import start_browser
from support.drawing import share_alike
from support.programs import SOURCES


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *words):
        pass


class InABrowser(walk_test.WalkTest):
    def test_it_draws_what_opengl_es_does_and_obeys_the_keys(self):
        for name in "index.html", "kiln-walk.js", "kiln-walk.wasm", "gles/data.kpack":
            shutil.copy(SOURCES / "build/web/bin/walk" / name, self.write(name, ""))
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=self.folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        browser = start_browser(self.addCleanup, "use-angle=swiftshader", "enable-unsafe-swiftshader", "window-size=1400,1000")
        browser.get(f"http://127.0.0.1:{server.server_port}/")

        def grab():
            self.assertEqual(browser.find_element("id", "errors").text, "")
            return Image.open(io.BytesIO(browser.get_screenshot_as_png())).convert("RGB").crop((0, 0, 1280, 720))

        self.wait_for(lambda: walk_test.feet_of(grab()))
        ActionChains(browser).send_keys(" ").perform()
        before = grab()
        self.assertEqual(before.getpixel((60, 58))[0], 255)  # The score's star.
        self.assertGreater(share_alike(*(it.convert("RGB").crop((400, 0, 1280, 30)) for it in (before, self.screenshot("--target", "gles")))), 0.9)
        ActionChains(browser).key_down("w").perform()
        self.wait_for(lambda: changed_pixels(before, grab()) > 100_000)
