"""Headless Chromium."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service


def start_browser(add_cleanup, *more_flags):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-quic no-first-run disable-background-networking disable-component-update disable-sync"
    for flag in [*flags.split(), *more_flags, *["no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument("--" + flag)
    browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
    add_cleanup(browser.quit)
    return browser
