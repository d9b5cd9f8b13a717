"""Walks through every view and tab of an open page."""

OPEN = """async (address) => {
  const fetch = window.fetch, view = document.querySelector("#view"), left = view.firstChild;
  let busy = 0;
  window.fetch = (...request) => (busy++, fetch(...request).finally(() => busy--));
  location.hash = address;
  const drawn = () => view.firstChild !== left && view.querySelector("h1, .empty") && !busy;
  for (let calm = 0; calm < 4; calm = drawn() ? calm + 1 : 0) await new Promise((done) => setTimeout(done, 25));
  window.fetch = fetch;
}"""


def _links(page, selector):
    return page.eval_on_selector_all(selector, "links => links.map((link) => link.hash)")


def every_view(page):
    """Yields each address once its requests are answered."""
    page.goto("/")
    page.wait_for_selector("#view h1")
    waiting = _links(page, "#nav a")
    for address in waiting:
        page.evaluate(OPEN, address)
        if "/" not in address:
            waiting += _links(page, ".tabs a")[1:]
        yield address
    assert len(waiting) > 30
