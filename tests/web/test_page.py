"""The web replay, in a real browser."""

import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import sim
from tests.commands import on, townsfolk
from tests.gossip import LINES, MARKUP
from tests.meetings import BROADCAST, WARNING, meeting_town, townsfolk_who
from tests.minds.scenes import ANN, BO, CY, claims
from tests.standin import StandIn
from tests.towns import play, save, village

CHROMIUM = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PASSED_ON = LINES["Bo", "Cy"][0]


@pytest.fixture(scope="module")
def browser(folder):
    """After the runs are made, as it holds this thread's event loop."""
    with sync_playwright() as driver, driver.chromium.launch(executable_path=CHROMIUM) as it:
        yield it


@pytest.fixture(scope="module")
def folder(gossip_run, tmp_path_factory):
    made = tmp_path_factory.mktemp("pages")
    shutil.copyfile(gossip_run, made / "a.run")
    with StandIn() as server:
        assert townsfolk(made, "audit", "a.run", *on(server)).returncode == 0
    done = townsfolk(made, "report", "a.run", "-o", "report.html", "--replay", "the town.html")
    assert done.stdout == "report.html\nthe town.html\n"
    met = play(made, meeting_town({}, BROADCAST), townsfolk_who(claim=claims(WARNING)), name="met")
    (made / "notebook.html").write_text(sim.open_run(met.path)._repr_html_(), "utf-8")
    return made


@pytest.fixture
def visit(browser, folder):
    """Whatever a test does, the page must raise nothing and ask for nothing."""
    faults, contexts = [], []

    def open_page(address="", file=folder / "the town.html", **device):
        contexts.append(
            browser.new_context(**{"viewport": {"width": 1280, "height": 720}} | device)
        )
        page = contexts[-1].new_page()
        for trouble in ("pageerror", "dialog"):
            page.on(trouble, faults.append)
        page.on("console", lambda it: it.type == "error" and faults.append(it.text))
        page.on(
            "request", lambda it: it.url.startswith(("file:", "data:")) or faults.append(it.url)
        )
        page.goto(file.as_uri() + address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def card(page, words):
    return page.locator("#cards .card", has_text=words).first


def test_it_opens_on_talk_and_plays_and_a_bubble_says_to_whom(visit):
    page = visit()
    expect(page.locator(".bubble b").first).to_have_text("Bo to Ann", timeout=20_000)
    page.get_by_role("button", name="Pause").click()
    expect(page.locator("#cards h2").first).to_have_text("BO AND ANN · TEA ROOM")
    page.locator(".bubble").first.click()
    expect(page.locator("#title")).to_have_text(BO)
    expect(page.locator("#cards .card.current")).to_contain_text("Said to Ann Ash")
    expect(page.locator("#cards")).to_contain_text("PROMPT: CONVERSE")


def test_news_is_followed_from_mouth_to_mouth_and_back_returns(visit):
    page = visit("#at=10:00&who=cy&tab=memory")
    expect(page.locator("#title")).to_have_text(CY)
    for words, teller in ((PASSED_ON, BO), (f'{ANN} said to me: "Hello Bo!', ANN)):
        card(page, words).click()
        expect(page.locator("#title")).to_have_text(teller)
    expect(card(page, "Given")).to_be_visible()
    page.go_back()
    expect(card(page, PASSED_ON)).to_contain_text("Said to Cy Birch")
    page.go_back()
    expect(page.locator("#title")).to_have_text(CY)
    expect(page.locator("#time")).to_have_text("10:00")


def test_the_inspector_is_as_of_the_moment(visit):
    early, late = (visit(f"#at={it}&who=Bo&tab=Memory") for it in ("9:30", "10:05am"))
    expect(card(late, "The zither needs strings.")).to_be_visible()
    expect(card(early, "Hello Bo!")).to_be_attached()
    expect(card(early, "zither")).to_have_count(0)
    late.get_by_role("button", name="Plan").click()
    expect(card(late, "proposed by Ann Ash")).to_contain_text("Going")


def test_markup_stays_text_and_the_feed_is_searched_with_its_verdicts(visit):
    page = visit("#at=9:00")
    page.get_by_role("searchbox").fill("bear LARDER")
    expect(page.locator("#cards .card")).to_have_count(2)
    expect(card(page, "bear")).to_contain_text(MARKUP)
    expect(card(page, "bear").locator(".tag")).to_contain_text("Invention")
    page.locator("#marks a").first.click(force=True)
    expect(page.locator("#cards .card.current .tag").first).to_be_visible()


def test_a_search_typed_while_the_page_loads_is_kept(visit):
    page = visit("#at=9:00")
    page.add_init_script("requestAnimationFrame = (next) => { window.nextFrame = next; }")
    page.reload()
    page.get_by_role("searchbox").fill("fiddlers")
    expect(page.get_by_label("Lens")).to_contain_text("dance")
    page.evaluate("nextFrame(0)")
    expect(page.get_by_role("searchbox")).to_have_value("fiddlers")
    expect(page.locator("#cards .card")).to_contain_text([PASSED_ON])


def test_by_keyboard_alone(visit):
    page = visit("#at=9:05")
    expect(page.locator("#time")).to_have_text("09:05")
    page.keyboard.type("......")
    expect(page.locator("#time")).to_have_text("09:06")
    page.keyboard.type("k")
    expect(page.locator("#legend")).to_contain_text("has heard 2")
    page.keyboard.type("/fiddlers")
    expect(page.locator("#cards .card")).to_have_count(1)
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#title")).to_have_text(BO)
    page.keyboard.type(".")
    expect(page.locator("#legend")).to_contain_text("has heard 3")
    page.keyboard.press("Escape")
    expect(page.locator("#title")).to_have_text("Test village")


def test_on_a_phone_nothing_overflows_and_a_tap_inspects(visit):
    page = visit("#at=9:30&follow=Ann Ash", **PHONE)
    expect(page.locator("#time")).to_have_text("09:30")
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [390, 844]
    area = page.locator("#map").bounding_box()
    page.touchscreen.tap(area["width"] / 2, area["height"] / 2 + 28)
    expect(page.locator("#title")).to_have_text(ANN)


def test_dragging_and_the_wheel_move_the_map(visit):
    page = visit("#at=9:30&who=Ann")
    follow = page.get_by_role("button", name="Follow")
    expect(follow).to_have_attribute("aria-pressed", "true")
    camera = "import('#/camera.js').then(({camera}) => [camera.x, camera.scale])"
    x, scale = page.evaluate(camera)
    page.mouse.move(400, 300)
    page.mouse.down()
    page.mouse.move(340, 300)
    page.mouse.up()
    expect(follow).to_have_attribute("aria-pressed", "false")
    assert page.evaluate(camera) == [x + 60 / scale, scale]
    page.evaluate("void (turned = new Promise((done) => addEventListener('wheel', done)))")
    page.mouse.wheel(0, -100)
    page.evaluate("turned.then(() => {})")
    assert page.evaluate(camera)[1] > scale


def test_a_report_opens_with_the_town_and_links_a_finding_to_its_reasons(visit, folder):
    page = visit(file=folder / "report.html")
    assert page.locator("img.town").evaluate("it => it.naturalWidth") > 500
    page.locator("article.finding", has_text="A bear raided").get_by_text("watch it").first.click()
    expect(page.locator("#cards .card.current")).to_contain_text("A bear raided")


def test_beliefs_ballots_and_opinions_in_a_notebook(visit, folder):
    frame = visit(file=folder / "notebook.html", reduced_motion="reduce").frame_locator("iframe")
    expect(frame.locator("#time")).to_have_text("09:20")
    frame.get_by_label("The moment").press("End")
    frame.get_by_label("Lens").select_option("sale: what they think")
    expect(frame.locator("#legend")).to_contain_text("disagrees 3")
    expect(card(frame, "votes are counted")).to_contain_text("3 for “keep”")
    frame.get_by_role("button", name="Residents").click()
    card(frame, CY).click()
    frame.get_by_role("button", name="Beliefs").click()
    card(frame, "I heard from the radio").click()
    expect(frame.locator("#time")).to_have_text("09:05")


def test_a_scenario_is_previewed_with_no_model(visit, tmp_path):
    save(tmp_path, village({"memories": ["I keep bees."]}))
    done = townsfolk(tmp_path, "replay", "village.yaml", "--html", "a.html", "--json")
    assert json.loads(done.stdout)["bytes"] == (tmp_path / "a.html").stat().st_size
    assert {it.name for it in tmp_path.iterdir()} == {"village.yaml", "a.html"}
    expect(card(visit("#who=Ann&tab=Memory", tmp_path / "a.html"), "I keep bees.")).to_be_visible()
    refused = townsfolk(tmp_path, "replay", "market-town", "--html", "b.html")
    assert refused.returncode == 2 and "up to 150 residents" in refused.stderr
