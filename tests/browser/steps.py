"""What a user does, in the words of the tests."""

import re

from playwright.sync_api import expect

from benchmarks.driver import open_text, settle
from corefviz.formats.table import FORMATS, read_bytes

TALE = """{opening} a fox met a hen beside the mill.

"I am hungry," said the fox to the hen. "Will you walk with me?"

"I will not walk with you," answered the hen. "My chicks are waiting for me."

The fox smiled at her. He followed the hen to the gate, and she flew over it.

"You are too quick for me," said the fox, and he went home."""


def start(page, server, opening, tale=TALE):
    """Opens a tale that no other test has stored, since `opening` is the test's own."""
    page.goto(server.url)
    settle(page)
    open_text(page, opening, tale.format(opening=opening))
    settle(page)


def go(page, title):
    page.get_by_role("link", name=title, exact=True).click()
    page.locator(f".workbench.{title.lower()}").wait_for()
    settle(page)


def choose_scorer(page, name):
    page.locator(".st-key-model-button button").click()
    page.get_by_role("dialog").get_by_text(name, exact=True).click()
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_label("The left pane")).to_contain_text(f"Baseline: {name}")
    expect(page.locator(".st-key-model-button")).to_contain_text(name)
    page.get_by_role("dialog").wait_for(state="detached")
    settle(page)


def slide(page, constraint, value):
    page.get_by_label(f"{constraint} penalty").fill(f"{value:g}")
    settle(page)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def mention(page, words, number=0, side=0):
    return (
        page.locator(f'.cell[data-side="{side}"] .mention')
        .filter(has_text=re.compile(f"^{re.escape(words)}$"))
        .nth(number)
    )


def drawn_chains(page, side=0):
    """The partition on screen, as sets of token spans."""
    rows = page.locator(f'.cell[data-side="{side}"] .mention').evaluate_all(
        "nodes => nodes.map(node => [node.dataset.span, node.dataset.chain])"
    )
    chains = {}
    for span, chain in rows:
        chains.setdefault(chain or span, set()).add(span)
    return {frozenset(chain) for chain in chains.values()}


def as_drawn(chains):
    return {frozenset(f"{start}-{end}" for start, end in chain) for chain in chains}


def export(page, title, choice=None):
    press(page, "e")
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("button", name="Download").wait_for()
    if choice:
        dialog.get_by_text(choice).click()
    dialog.get_by_role("combobox").click()
    page.get_by_role("option", name=title, exact=True).click()
    extension = next(entry.extensions[0] for entry in FORMATS.values() if entry.title == title)
    button = dialog.get_by_role("button", name=re.compile(f"Download .*{extension}"))
    with page.expect_download() as download:
        button.click()
    press(page, "Escape")
    dialog.wait_for(state="detached")
    return read_bytes(download.value.path().read_bytes(), download.value.suggested_filename)[0]
