"""A bad connection for the page, on either transport."""

from pathlib import Path


class Mishaps:
    """Takes effect when the page is next loaded, so it reloads it."""

    def __init__(self, page):
        self._page = page
        page.add_init_script(path=Path(__file__).with_suffix(".js"))
        page.reload()
        page.wait_for_selector("html[data-ready]", state="attached")

    def plan(self, question, kind):
        """The next such question is `cut` before it arrives, put `twice`, or its reply is `late`, `lost` or both."""
        self._page.evaluate("([question, kind]) => { mishaps.planned[question] = kind }", [question, kind])

    def wait_until_held(self):
        self._until("mishaps.held.length > 0")

    def wait_until_met(self):
        self._until("Object.keys(mishaps.planned).length === 0")

    def release(self):
        """Lets the late replies through, and gives the page the time to draw them."""
        self.wait_until_held()
        self._page.evaluate("mishaps.held.splice(0).forEach((release) => release())")
        self._page.wait_for_timeout(300)

    def count(self, question):
        return self._page.evaluate("mishaps.asked").count(question)

    def _until(self, condition):
        for _ in range(1200):
            if self._page.evaluate(condition):
                return
            self._page.wait_for_timeout(50)
        raise AssertionError(f"never: {condition}")
