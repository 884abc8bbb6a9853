import re

from playwright.sync_api import expect

from benchmarks.driver import new_page, settle
from corefviz.formats.table import read_bytes
from tests.browser.steps import as_drawn, drawn_chains, export, go, mention, press, start


def annotate(page, server, opening, *tale):
    start(page, server, opening, *tale)
    go(page, "Annotate")


def answer(page, key, text):
    press(page, key)
    page.keyboard.type(text)
    press(page, "Enter")


def step_to(page, words):
    for _ in range(40):
        press(page, "j")
        if page.locator(".panel h2").inner_text() == f"“{words}”":
            return
    raise AssertionError(f"no mention {words}")


def download_by_keyboard(page):
    press(page, "e")
    button = page.get_by_role("button", name="Download")
    button.wait_for()
    for _ in range(20):
        if button.evaluate("node => node === document.activeElement"):
            break
        press(page, "Tab")
    with page.expect_download() as download:
        press(page, "Enter")
    press(page, "Escape")
    page.get_by_role("dialog").wait_for(state="detached")
    return download.value.path().read_bytes()


def chain_of(page, words, number=0):
    return mention(page, words, number).get_attribute("data-chain")


def test_keyboard_corrections_survive_a_killed_server(page, server):
    annotate(page, server, "At dawn")
    step_to(page, "a fox")
    answer(page, "r", "Reynard")
    step_to(page, "the mill")
    press(page, "Delete")
    step_to(page, "her")
    settle(page)
    answer(page, "m", "Reynard")  # wrong, so that no resolver would have said it
    answer(page, "o", "odd, this")
    press(page, *["j"] * 40, "h")
    settle(page)
    expect(page.locator(".confirmed-count")).to_have_text(re.compile(r"^(\d+) of \1 confirmed"))
    assert chain_of(page, "her") == chain_of(page, "a fox")
    drawn, first = drawn_chains(page), download_by_keyboard(page)
    assert as_drawn(read_bytes(first, "gold.conll")[0].chains) == drawn

    address = page.url
    page.goto("about:blank")
    server.restart()
    page.goto(address)
    settle(page)

    assert download_by_keyboard(page) == first
    expect(mention(page, "the mill")).to_have_count(0)
    press(page, "z")
    expect(page.get_by_role("status")).to_contain_text("Undone: Confirmed")


def test_no_fast_key_press_is_lost(page, server):
    annotate(page, server, "At noon")
    press(page, "j", *["Enter"] * 15)
    expect(page.locator(".confirmed-count")).to_contain_text("15 of")
    press(page, *["z"] * 12, "Z", "Z")
    settle(page)
    expect(page.locator(".confirmed-count")).to_have_text(re.compile("^5 of"))


def test_a_mouse_selection_after_an_emoji_makes_the_mention_selected(page, server):
    annotate(page, server, "At dusk", "{opening} “Zoë” 😊 slowly walked home. She slept.")
    first, last = (page.locator(".word", has_text=word).bounding_box() for word in ("slowly", "walked"))
    page.mouse.move(first["x"] + 1, first["y"] + 8)
    page.mouse.down()
    page.mouse.move(last["x"] + last["width"] - 1, last["y"] + 8, steps=4)
    page.mouse.up()
    page.get_by_role("button", name="Make mention").click()
    expect(mention(page, "slowly walked")).to_be_visible()
    press(page, ">", ".")
    expect(mention(page, "walked home")).to_be_visible()
    expect(mention(page, "slowly walked")).to_have_count(0)


def test_search_split_group_speaker_and_typo_all_reach_the_export(page, server):
    annotate(page, server, "At night")
    answer(page, "/", "hen")
    expect(page.locator(".panel")).to_contain_text("4 hits")
    answer(page, "A", "A new chain")
    settle(page)
    mention(page, "a hen").click()
    answer(page, "r", "Henny")
    mention(page, "He").click()
    press(page, " ")
    mention(page, "he").click()
    press(page, " ", "s")
    settle(page)
    assert chain_of(page, "He") == chain_of(page, "he") != chain_of(page, "a fox")
    mention(page, "My chicks").get_by_text("chicks").click()
    answer(page, "p", "Henny")
    press(page, "a")
    mention(page, "I").click()
    answer(page, "w", "Henny")
    expect(page.locator(".fact")).to_contain_text("Said by Henny")
    mention(page, "the gate").click()
    answer(page, "t", "the tall gate")
    expect(page.locator(".rows")).to_contain_text("to the tall gate")
    settle(page)

    document = export(page, "corefviz JSON")

    words = document.story.excerpt
    hen = next(label.chain for label in document.labels if label.name == "Henny")
    chain = next(chain for chain in document.chains if chain[0] == hen)
    assert [words(m) for m in chain if words(m).endswith("hen")] == ["a hen", *["the hen"] * 3]
    assert [label.members for label in document.labels if label.members] == [(hen,)]
    assert [(words(note.mention), note.ambiguous) for note in document.notes] == [("My chicks", True)]
    assert document.speech[0].speaker in chain


def test_an_edit_in_a_stale_tab_is_refused_and_overwrites_nothing(page, browser, server):
    annotate(page, server, "At midnight")
    other = new_page(browser)
    other.goto(page.url)
    settle(other)
    mention(other, "a fox").click()
    answer(other, "r", "First")
    settle(other)

    mention(page, "a fox").click()
    answer(page, "r", "Second")

    expect(page.get_by_role("status")).to_contain_text("another tab")
    expect(page.locator(".chainList")).to_contain_text("First")
    other.close()


def test_an_edit_that_cannot_be_posted_is_saved_through_the_page(page, server):
    annotate(page, server, "At sunrise")
    press(page, "j", "Enter")
    settle(page)
    page.route("**/workbench/*", lambda route: route.abort())
    press(page, "Enter")
    expect(page.locator(".confirmed-count")).to_have_text(re.compile("^2 of"))


def test_a_change_of_theme_does_not_bring_back_an_earlier_view(page, server):
    annotate(page, server, "At sunset")
    press(page, "j", "Enter")
    settle(page)
    ink = page.locator(".workbench").evaluate("node => getComputedStyle(node).color")
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".workbench")).not_to_have_css("color", ink)
    press(page, "j")
    expect(page.locator(".confirmed-count")).to_have_text(re.compile("^1 of"))
