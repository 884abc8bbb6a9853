import re

import pytest
from playwright.sync_api import expect

import corefviz
from benchmarks.driver import new_page, settle, upload
from corefviz.document import Document
from corefviz.formats.table import write
from corefviz.site_files import SAMPLES
from corefviz.story import Span
from corefviz.text.segment import story_from_text
from tests.browser.steps import (
    TALE,
    as_drawn,
    choose_scorer,
    drawn_chains,
    export,
    go,
    press,
    slide,
    start,
)


def preset(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def test_upload_slide_flip_download(page, server):
    start(page, server, "One cold morning")
    choose_scorer(page, "news")
    preset(page, "off")
    expect(page.locator(".changes")).to_have_text("0 links changed")
    assert drawn_chains(page, 0) == drawn_chains(page, 1)

    slide(page, "speaker", 2)

    expect(page.locator('.cell[data-side="1"] [data-marks~="changed"]').first).to_be_visible()
    assert drawn_chains(page, 0) != drawn_chains(page, 1)
    text = TALE.format(opening="One cold morning")
    expected = corefviz.resolve(text, scorer="news", profile="off", penalties={"speaker": 2})
    assert drawn_chains(page, 1) == as_drawn(expected.chains)
    assert export(page, "CoNLL-2012").chains == expected.chains
    assert export(page, "corefviz JSON").provenance["penalties"] == {"speaker": 2}


def test_a_reason_leads_to_the_penalty_that_flips_the_link_back(page, server):
    page.goto(server.url)
    settle(page)
    choose_scorer(page, "news")
    preset(page, "off")
    slide(page, "disjoint", 1)
    for flipped in page.locator('.cell[data-side="1"] [data-marks~="changed"]').all():
        flipped.click()
        reason = page.locator('.why[aria-busy="false"]').inner_text()
        if "is the subject of" in reason:
            break
    span = flipped.get_attribute("data-span")

    assert "is the subject of" in reason
    expect(page.locator(".arc").first).to_be_attached()
    expect(page.locator(".word.evidence").first).to_be_visible()
    page.locator(".tipping", has_text="disjoint").get_by_role("button").click()
    same = page.locator(f'.cell[data-side="1"] [data-span="{span}"]')
    expect(same).not_to_have_attribute("data-marks", re.compile("changed"))
    expect(page.get_by_role("status")).to_contain_text("That changed")


def test_chains_follow_a_slider_before_it_is_released(page, server):
    start(page, server, "One dry morning")
    choose_scorer(page, "news")
    preset(page, "off")
    slider = page.get_by_label("speaker penalty")
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    page.mouse.move(box["x"] + 6, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2, steps=8)
    expect(page.locator(".changes")).not_to_have_text("0 links changed")
    page.mouse.up()


def test_settings_survive_a_change_of_page_and_a_reload_and_the_scroll_a_slider(page, server):
    page.goto(server.url)
    settle(page)
    page.locator(".scroller").evaluate("node => node.scrollTop = 300")
    slide(page, "exact", 0.37)
    assert page.locator(".scroller").evaluate("node => node.scrollTop") == 300
    page.get_by_label("definite on").click()
    settle(page)
    switched = page.get_by_label("definite on").is_checked()
    go(page, "Annotate")
    go(page, "Compare")
    page.reload()
    settle(page)
    expect(page.get_by_label("exact penalty")).to_have_value("0.37")
    expect(page.get_by_label("definite on")).to_be_checked(checked=switched)


def test_gold_can_take_a_pane_and_the_other_is_scored(page, server):
    page.goto(server.url)
    settle(page)
    expect(page.locator(".score")).to_have_count(2)
    page.get_by_label("The left pane").select_option("gold")
    expect(page.locator(".score")).to_have_count(1)
    assert drawn_chains(page, 0) == as_drawn(corefviz.read(min(SAMPLES.glob("*.json")))[0].chains)


def test_a_link_is_accepted_in_one_click_and_binds_only_when_asked(page, server):
    start(page, server, "One grey morning")
    choose_scorer(page, "news")
    before = drawn_chains(page, 1)
    page.locator('.cell[data-side="0"] [data-marks~="changed"]').first.click()
    page.get_by_role("button", name="Accept the Baseline link").click()
    settle(page)
    assert drawn_chains(page, 1) == before
    page.get_by_label("Corrections").check()
    expect(page.locator('.cell[data-side="1"] [data-marks~="confirmed"]').first).to_be_visible()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.txt", b" \n", "empty"),
        ("picture.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "text"),
        ("cut.conll", b"#begin document (a); part 0\na\t0\t0\tAnn\t(0\n\n#end document\n", "line 2"),
    ],
)
def test_a_bad_file_names_its_fault(page, server, name, content, cause):
    page.goto(server.url)
    settle(page)
    upload(page, name, content)
    expect(page.get_by_role("alert")).to_contain_text(cause)
    expect(page.get_by_role("alert")).to_contain_text(name)


def test_markup_in_a_story_or_its_name_stays_text(page, server):
    line = "Ann saw <b>Tom</b> and <img src=x onerror=alert(1)> with *stars*, $5 and $6, :red[x] and =1+1."
    page.goto(server.url)
    settle(page)
    upload(page, "*a* :red[b] $c$.txt", line.encode())
    expect(page.locator(".cell").first).to_have_text(line)
    assert page.locator(".workbench img, .cell b").count() == 0
    assert "*a* :red[b] $c$" in page.locator(".st-key-open-button").inner_text().replace("\u2060", "")


def test_a_story_without_mentions_is_a_calm_page(page, server):
    start(page, server, "Hush", "{opening}! Run away quickly!")
    expect(page.locator(".changes")).to_have_text("0 links changed")
    assert export(page, "CoNLL-2012").story.words[0] == "Hush"
    go(page, "Annotate")
    press(page, "j", "Enter", "q")
    settle(page)
    expect(page.locator(".message.error")).to_have_count(0)


def test_crossing_and_nested_mentions_can_each_be_clicked(page, server):
    cells = zip(
        ["old", "girls", "who", "love", "their", "work"], ["(0", "(1", "-", "0)", "(1)", "1)"], strict=True
    )
    lines = [f"d\t0\t{n}\t{word}\t{cell}" for n, (word, cell) in enumerate(cells)]
    page.goto(server.url)
    settle(page)
    upload(page, "d.conll", "\n".join(["#begin document (d); part 0", *lines, "", "#end document"]).encode())
    expect(page.locator(".cell").first).to_have_text("old girls who love their work")
    for word, whole in (
        ("old", "old girls who love"),
        ("their", "their"),
        ("work", "girls who love their work"),
    ):
        page.locator(".word", has_text=word).first.click()
        expect(page.locator(".panel h2")).to_have_text(f"“{whole}”")


def test_five_tabs_keep_their_own_settings(page, browser, server):
    tabs = [page, *(new_page(browser) for _ in range(4))]
    for tab in tabs:
        tab.goto(server.url)
    for number, tab in enumerate(tabs, 1):
        tab.get_by_label("exact penalty").fill(f"0.{number}")
    for number, tab in enumerate(tabs, 1):
        settle(tab)
        expect(tab.locator('[data-constraint="exact"] .value')).to_have_text(f"0.{number}0")
    for tab in tabs[1:]:
        tab.close()


def test_solving_to_optimality_reports_a_proof(page, server):
    start(page, server, "One still morning")
    page.get_by_role("button", name="Solve to optimality").click()
    expect(page.locator(".solved")).to_contain_text("· proved optimal")
    slide(page, "exact", 0.11)
    expect(page.locator(".solved")).not_to_contain_text("proved")


def test_another_systems_chains_in_two_files_stand_as_the_baseline(page, server):
    start(page, server, "By the weir")
    story = story_from_text(TALE.format(opening="By the weir"))
    chains = ((Span(3, 5), Span(6, 8)),)  # the fox as the hen, which no scorer of ours would say
    files = write([Document(story, chains)], "brat").files
    page.locator(".st-key-model-button button").click()
    page.get_by_role("dialog").get_by_text("another model", exact=True).click()
    names = ("story.ann", "story.txt")
    uploads = [{"name": name, "mimeType": "text/plain", "buffer": files[name]} for name in names]
    page.locator("[role=dialog] input[type=file]").set_input_files(uploads)
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_label("The left pane")).to_contain_text("Baseline: story.zip")
    settle(page)
    assert drawn_chains(page) == as_drawn(chains)
