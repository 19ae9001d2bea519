"""Measures how soon the page is ready, and answers a tap in a long fight. From `tests/`, run `python -m web.latency`.

What is compared takes turns within one run, so a busy machine slows both sides alike.
"""

import shutil
import statistics
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright

from web.serving import serving
from web.storing import PAGE, Stored, build

MOVES = 200
REPEATS = 9
HEAD = 'use hogwarts\nseed "long"\nfighter Harry:\n    year: 5\nfighter Draco:\n    year: 5\nfight Harry vs Draco:\n'
ROUND = (
    "    Harry: cast Stupefy -> Draco [6]\n    Draco: dodge [9]\n"
    "    Draco: cast Stupefy -> Harry [6]\n    Harry: dodge [9]\n"
)
LONG = HEAD + ROUND * (MOVES // 2)
BARE = "bare Pyodide"
# From the start of the navigation to `data-ready`.
TIMED_START = """window.readyAt = new Promise((done) => new MutationObserver(() => done(performance.now()))
    .observe(document, { subtree: true, attributeFilter: ["data-ready"] }))"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
# From the tap to the first frame after the log has changed.
TIMED_TAP = """(button) => new Promise((done) => {
    const start = performance.now();
    const painted = () => requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    new MutationObserver((_, watcher) => { watcher.disconnect(); painted(); })
        .observe(document.getElementById("log"), { childList: true, subtree: true });
    button.click();
})"""


def opened(browser, link, stores=None):
    """In a browser that has never seen the page."""
    context = browser.new_context(locale="en", viewport={"width": 360, "height": 740})
    if stores:
        stores.join(context)
    page = context.new_page()
    page.add_init_script(TIMED_START)
    page.goto(link)
    return page


def holding(folder, built, fight):
    folder.mkdir()
    if fight:
        (folder / "duel.fight").write_text(fight)
    return Stored(folder, built)


def starts(browser, folder, built):
    subprocess.run(["node", PAGE / "build" / "bare.js", folder / "bare.html"], check=True)
    fights = {"a first visit": None, "a duel of 4 moves": HEAD + ROUND * 2, f"a duel of {MOVES} moves": LONG}
    cases = {name: holding(folder / name, built, fight) for name, fight in fights.items()}
    times = defaultdict(list)
    for name, stores in [(BARE, None), *cases.items()] * REPEATS:
        page = opened(browser, stores.link if stores else (folder / "bare.html").as_uri(), stores)
        times[name].append(page.evaluate("readyAt"))
        if name == "a first visit":
            times["the first screen"].append(page.evaluate(FIRST_PAINT))
        page.context.close()
    for name, taken in times.items():
        ratio = statistics.median(one / bare for one, bare in zip(taken, times[BARE], strict=True))
        print(f"start, {name}: {summary(taken)}, {ratio:.2f} of bare")


def taps(browser, folder, built):
    on_disk, stores = (holding(folder / name, built, LONG) for name in ("served", "stored"))
    times = defaultdict(list)
    with serving(on_disk.folder) as served:
        pages = {"serve": opened(browser, served.link), "file": opened(browser, stores.link, stores)}
        for name in ("Stupefy", "dodge", "Undo", "Undo") * REPEATS:
            for transport, page in pages.items():
                page.wait_for_timeout(500)
                times[transport, name].append(page.get_by_role("button", name=name, exact=True).evaluate(TIMED_TAP))
    for (transport, name), taken in sorted(times.items()):
        print(f"tap, {transport}, {name}: {summary(taken)}, the first {taken[0]:.0f}")


def summary(taken):
    return f"median {statistics.median(taken):.0f} ms, {min(taken):.0f} to {max(taken):.0f}"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        built = build(Path(folder, "built"))
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        starts(browser, Path(folder), built)
        taps(browser, Path(folder), built)


if __name__ == "__main__":
    main()
