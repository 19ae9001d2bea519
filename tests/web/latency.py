"""Measures how soon the page answers a tap late in a long fight. From `tests/`, run `python -m web.latency`."""

import shutil
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright

from web.serving import serving

MOVES = 200
REPEATS = 9
HEAD = 'use hogwarts\nseed "long"\nfighter Harry:\n    year: 5\nfighter Draco:\n    year: 5\nfight Harry vs Draco:\n'
ROUND = (
    "    Harry: cast Stupefy -> Draco [6]\n    Draco: dodge [9]\n"
    "    Draco: cast Stupefy -> Harry [6]\n    Harry: dodge [9]\n"
)
# From the tap to the first frame after the log has changed.
TIMED_TAP = """(button) => new Promise((done) => {
    const start = performance.now();
    const painted = () => requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    new MutationObserver((_, watcher) => { watcher.disconnect(); painted(); })
        .observe(document.getElementById("log"), { childList: true });
    button.click();
})"""


def main() -> None:
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as served, sync_playwright() as driver:
        Path(folder, "long.fight").write_text(HEAD + ROUND * (MOVES // 2))
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page(locale="en")
        page.set_viewport_size({"width": 360, "height": 740})
        page.goto(served.link)
        for name in ("Stupefy", "dodge", "Undo", "Undo") * REPEATS:
            page.wait_for_timeout(1000)
            times[name].append(page.get_by_role("button", name=name, exact=True).evaluate(TIMED_TAP))
    for name, taken in times.items():
        print(f"{name}: median {statistics.median(taken):.0f} ms, {min(taken):.0f} to {max(taken):.0f}")


if __name__ == "__main__":
    main()
