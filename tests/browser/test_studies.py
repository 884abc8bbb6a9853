import json
import re
import tomllib

import networkx as nx
from playwright.sync_api import expect

from benchmarks.driver import settle, upload
from tests.browser.steps import TALE, start

NAME = "<b>$5</b> *and* $6"


def annotated(opening, name="Fables", merged=False):
    """The tale with gold for the fox and the hen, as our JSON."""
    text = TALE.format(opening=opening)
    fox, hen = (
        [match.span() for match in re.finditer(rf"\b(?:{words})\b", text, re.IGNORECASE)]
        for words in ("a fox|the fox|he", "a hen|the hen|her|she")
    )
    labels = [{"chain": fox[0], "name": NAME}]
    record = {"name": name, "text": text, "chains": [fox + hen] if merged else [fox, hen], "labels": labels}
    return json.dumps(record).encode()


def start_annotated(page, server, opening):
    page.goto(server.url)
    settle(page)
    upload(page, "tale.json", annotated(opening, opening))
    page.locator(".cell", has_text=opening).first.wait_for()
    settle(page)


def visit(page, title, view=None):
    page.get_by_role("link", name=title, exact=True).click()
    if view:
        choose(page, view)


def choose(page, view):
    page.locator(".st-key-view").get_by_text(view, exact=True).click()


def idle(page):
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def click_on(page, mark):
    """Plotly takes clicks on a layer above its marks, and only for the mark that is being hovered."""
    mark.wait_for(state="attached")
    idle(page)
    mark.hover(force=True)
    page.locator(".hovertext").first.wait_for()
    mark.click(force=True)


def add_file(page, content):
    file = {"name": "gold.json", "mimeType": "application/json", "buffer": content}
    page.locator(".st-key-rail input[type=file]").set_input_files(file)


def test_every_graph_draws_names_as_text_and_a_click_leads_to_the_mention(page, server):
    start_annotated(page, server, "One grey dawn")
    visit(page, "Graph")
    for view, alt in [("Links", "links"), ("Merges and splits", "Sankey"), ("Timeline", "Timeline")]:
        choose(page, view)
        expect(page.get_by_role("figure", name=alt)).to_contain_text(NAME)
    choose(page, "Schemas")
    expect(page.get_by_role("heading", name="Narrative schemas")).to_be_visible()
    choose(page, "Characters")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download GraphML").click()
    assert NAME in dict(nx.read_graphml(download.value.path()).nodes(data="label")).values()

    network = page.get_by_role("figure", name="Network")
    click_on(page, network.locator(".scatterlayer .trace").last.locator(".point").first)
    expect(page.locator(".inspector h2")).to_contain_text(re.compile("a (fox|hen)"))


def test_a_click_on_a_sweep_sets_the_penalty_and_the_profile_saves_and_loads(page, server):
    start(page, server, "At harvest time")
    visit(page, "Tune")
    page.get_by_role("button", name="Keep as A").click()
    expect(page.get_by_text("Now change a penalty")).to_be_visible()
    click_on(page, page.locator(".scatterlayer .point").last)
    expect(page.get_by_text(re.compile(r"From A to B: exact .* → 3\."))).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    assert tomllib.loads(download.value.path().read_text())["penalties"]["exact"] == 3

    page.locator(".st-key-rail").get_by_text("Load", exact=True).click()
    profile = {"name": "mine.toml", "mimeType": "text/plain", "buffer": b"[penalties]\nexact = 0.35"}
    page.locator("[role=dialog] input[type=file]").set_input_files(profile)
    expect(page.get_by_text("now 0.35")).to_be_visible()
    page.get_by_role("button", name="A beside B").click()
    expect(page.get_by_label("The left pane")).to_have_value("kept")


def test_the_search_can_be_cancelled_and_shows_a_held_out_figure(page, server):
    page.goto(f"{server.url}/Tune")
    choose(page, "Search for the best")
    page.get_by_text("Thorough").click()
    expect(page.get_by_text("about 200 times")).to_be_visible()
    search = page.locator(".st-key-stage").get_by_role("button", name="Search")
    search.click()
    page.get_by_text("Trying penalties").wait_for()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    page.get_by_text("Quick").click()
    search.click()
    page.get_by_text(re.compile(r"Held out, in \d passages")).wait_for()


def test_evaluate_scores_uploaded_gold_and_a_row_opens_in_compare(page, server):
    start(page, server, "Before the frost")
    visit(page, "Evaluate")
    expect(page.get_by_text("This story has no gold yet")).to_be_visible()
    page.get_by_role("combobox", name="Gold").click()
    page.get_by_role("option", name="Files").click()
    add_file(page, annotated("In another country", NAME))
    expect(page.get_by_role("heading", name=f"on {NAME}")).to_be_visible()
    expect(page.get_by_test_id("stMetric")).to_have_count(4)
    for view, shown in [("Ablations", "speech alone"), ("Precision", "% of"), ("Errors", "merged")]:
        choose(page, view)
        expect(page.get_by_text(shown).first).to_be_visible()

    choose(page, "Baseline against ILP")
    rows = page.get_by_test_id("stDataFrame").filter(has_text="flips")
    rows.wait_for()
    idle(page)
    rows.click(position={"x": 50, "y": 52})  # the first row's button, on a canvas
    expect(page.locator(".cell").first).to_contain_text("In another country")


def test_two_annotations_are_compared(page, server):
    start_annotated(page, server, "Under a new moon")
    visit(page, "Evaluate", "Agreement")
    page.get_by_text("Choose a second of the same text").wait_for()
    add_file(page, annotated("Under a new moon", merged=True))
    expect(page.get_by_test_id("stMetric").filter(has_text="Mention F1")).to_contain_text("100.00")
    expect(page.get_by_role("heading", name="1 difference")).to_be_visible()
