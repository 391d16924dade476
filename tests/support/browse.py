"""Uses pages in Chromium, on a phone's screen: browse.py ACTION ARGUMENT...

  open URL        click TEXT        paste FILE        upload FILE        show NAME

`show` prints the page's text after a line "== NAME". It fails if the page is wider than the screen,
has loaded anything from elsewhere, or has made the browser complain. With MWIF_SCREENSHOTS set to a
folder, it also saves NAME.png there.
"""

import base64
import os
import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

WIDTH = 360


def start():
    options = webdriver.ChromeOptions()
    for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                 "disable-component-update", "disable-sync", "disable-dev-shm-usage", "no-proxy-server"]:
        options.add_argument("--" + flag)
    if os.getuid() == 0:
        options.add_argument("--no-sandbox")
    options.add_experimental_option(
        "mobileEmulation", {"deviceMetrics": {"width": WIDTH, "height": 740, "pixelRatio": 1.5, "touch": False}})
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)


def click(browser, text):
    browser.execute_script("window.old_page = true")
    browser.find_element(By.XPATH, f'//*[self::a or self::button][. = "{text}"]').click()
    WebDriverWait(browser, 60, ignored_exceptions=[Exception]).until(
        lambda _: browser.execute_script("return !window.old_page && document.readyState == 'complete'"))


def show(browser, name):
    width, height, foreign = browser.execute_script("""
        const page = document.documentElement;
        return [page.scrollWidth, page.scrollHeight,
                performance.getEntriesByType('resource').map(r => r.name).filter(n => !n.startsWith(location.origin))]""")
    assert width <= WIDTH, f"{name} is {width} pixels wide"
    assert not foreign, f"{name} loads {foreign}"
    complaints = browser.get_log("browser")
    assert not complaints, complaints
    print("==", name)
    print(browser.find_element(By.TAG_NAME, "body").text)
    for current in browser.find_elements(By.CSS_SELECTOR, "[aria-current]"):
        print("current:", current.text)
    if folder := os.environ.get("MWIF_SCREENSHOTS"):
        clip = {"x": 0, "y": 0, "width": WIDTH, "height": height, "scale": 1}
        picture = browser.execute_cdp_cmd("Page.captureScreenshot", {"captureBeyondViewport": True, "clip": clip})
        Path(folder, name + ".png").write_bytes(base64.b64decode(picture["data"]))


ACTIONS = {
    "open": lambda browser, url: browser.get(url),
    "click": click,
    "paste": lambda browser, file: browser.execute_script(
        "document.querySelector('textarea').value = arguments[0]", Path(file).read_text()),
    "upload": lambda browser, file: browser.find_element(By.CSS_SELECTOR, "[type=file]").send_keys(file),
    "show": show,
}

os.environ["no_proxy"] = "localhost,127.0.0.1"
with start() as chromium:
    for action, argument in zip(sys.argv[1::2], sys.argv[2::2]):
        ACTIONS[action](chromium, argument)
