import pytest
from playwright.sync_api import expect

from benchmarks.driver import settle
from corefviz.formats.table import read_bytes
from tests.browser.steps import start

SHOWS = {
    "": ".mention",
    "Annotate": ".mention",
    "Graph": ".js-plotly-plot",
    "Tune": ".js-plotly-plot",
    "Evaluate": "[data-testid=stTabs], [data-testid=stButtonGroup]",
    "Library": "[class*=st-key-story-]",
}


@pytest.mark.parametrize("title", SHOWS)
def test_each_page_opens_from_its_own_address(page, server, title):
    page.goto(f"{server.url}/{title}")
    page.locator(SHOWS[title]).first.wait_for()
    expect(page.locator("[data-testid=stException]")).to_have_count(0)


def test_an_address_with_broken_settings_opens_a_sample_and_says_so(page, server):
    page.goto(f'{server.url}/?settings={{"model":{{"penalties":{{"exact":-1}}}}}}')
    settle(page)
    expect(page.get_by_role("status")).to_contain_text("exact")


def test_the_library_renames_backs_up_deletes_and_restores(page, server):
    start(page, server, "Long ago")
    page.get_by_role("link", name="Library").click()
    rows = page.locator("[class*=st-key-story-]")
    rows.filter(has_text="Long ago").get_by_role("button", name="Rename").click()
    page.get_by_role("dialog").get_by_label("Name").fill("Fox and hen")
    page.get_by_role("button", name="Save", exact=True).click()
    row = rows.filter(has_text="Fox and hen")
    row.wait_for()
    with page.expect_download() as backup:
        page.get_by_role("button", name="Download a backup").click()

    row.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(row).to_have_count(0)

    page.locator("input[type=file]").set_input_files(backup.value.path())
    page.get_by_role("button", name="Restore", exact=True).click()
    row.get_by_role("button", name="Open").click()
    expect(page.locator(".annotate .cell").first).to_contain_text("Long ago")


def test_an_export_of_all_that_is_confirmed_leaves_out_an_untouched_story(page, server):
    start(page, server, "At noon")
    page.get_by_role("link", name="Library").click()
    page.get_by_text("Confirmed mentions only").click()
    page.get_by_role("button", name="Prepare the export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name=".conll").click()
    documents = read_bytes(download.value.path().read_bytes(), "stories.conll")
    assert documents
    assert all(document.chains for document in documents)
