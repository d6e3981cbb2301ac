"""The browser study and the report, in headless Chromium."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import pytest
from conftest import Command
from playwright.sync_api import Page, sync_playwright

#: A card of 428 px makes 50 px a cm.
CARD_PX, PX_PER_CM = 428, 50
BUILT_IN = [
    *(f"sanborn-2013/{task}-{number}" for task in ("mass", "causality") for number in (1, 2)),
    *(f"kubricht-2018/{task}" for task in ("mass", "causality")),
]
DESIGN = """
format = 1
title = "</script> four films"
task = "mass"
participants = 2
repetitions = 1
kind = [
  { u_a = 3, u_b = -2, v_a = -1, v_b = 2.5 },
  { u_a = 22, u_b = 0, v_a = 0, v_b = 9, gap = 0.4, delay = 0.2 },
  { u_a = 4, u_b = 0, v_a = 1, v_b = 4, background = -2 },
  { u_a = 4, u_b = 0, v_a = -1, v_b = 2, occluded = "v_a" },
]
"""

#: Measures the page after every frame that it draws, and stalls it once in each film.
PROBE = """
window.films = new Map();
const request = window.requestAnimationFrame;
window.requestAnimationFrame = (draw) => request((now) => {
  draw(now);
  const stage = document.querySelector(".stage");
  if (!stage) return;
  const middle = (it) => it.getBoundingClientRect().x + it.getBoundingClientRect().width / 2;
  const visible = (it) => getComputedStyle(it).visibility === "visible";
  const seen = (it) => (visible(it) ? middle(it) - middle(stage) : null);
  const [a, b] = [...stage.children].map(seen);
  const background = parseFloat(getComputedStyle(stage).backgroundPositionX);
  films.set(stage, [...(films.get(stage) ?? []), { now, a, b, background }]);
  const end = performance.now() + (films.get(stage).length === 3 ? 200 : 0);
  while (performance.now() < end);
});
"""


@pytest.fixture
def page() -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        errors: list[Exception] = []
        page.on("pageerror", lambda error: errors.append(error))
        page.add_init_script(PROBE)
        yield page
        assert not errors


@pytest.fixture(scope="module")
def packages(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Where jsPsych is installed once, for all studies."""
    return tmp_path_factory.mktemp("npm")


def begin(page: Page, packages: Path, command: Command, *design: str) -> None:
    command("experiment", *design, "--out", "study")
    if not (packages / "node_modules").exists():
        shutil.copy("study/package.json", packages)
        subprocess.run(["npm", "install", "--no-audit", "--no-fund"], cwd=packages, check=True)
    Path("study/node_modules").symlink_to(packages / "node_modules")
    page.goto(Path("study/index.html").resolve().as_uri() + "?participant=002")
    page.click("text=Continue")
    page.fill("#width", str(CARD_PX))
    page.click("text=Continue")
    page.wait_for_selector("text=first impression")
    page.click("text=Continue")
    page.wait_for_selector("text=first impression", state="detached")


def take_part(page: Page, answers: list[str]) -> pd.DataFrame:
    """Answers four practice films and then the others, with keys or else buttons."""
    for number, answer in enumerate(answers[:1] * 4 + answers):
        if number == 4:
            page.click("text=Continue")
        page.wait_for_selector("text=/heavier\\?|move\\?/")
        if answer.isdigit():
            page.click(f"button:text-is('{answer}')")
        else:
            page.keyboard.press(answer)
        page.wait_for_selector("text=/heavier\\?|move\\?/", state="detached")
    with page.expect_download() as download:
        page.click("text=Save them again")
    download.value.save_as("saved.csv")
    return pd.read_csv("saved.csv", dtype={"participant": str})


def check_physics(film: list[dict[str, Any]], trial: dict[Any, Any], seconds: float) -> None:
    assert len(film) > 4
    for frame in film[:-1]:
        t = (frame["now"] - film[0]["now"]) / 1000 - seconds
        since = max(t - trial["delay"], 0)
        a = -0.5 - trial["gap"] / 2 + (trial["u_a"] * t if t < 0 else trial["v_a"] * since)
        b = 0.5 + trial["gap"] / 2 + (trial["u_b"] * t if t < 0 else trial["v_b"] * since)
        hidden = trial["occluded"] == "v_a" and t >= 0
        assert frame["a"] == (None if hidden else pytest.approx(a * PX_PER_CM, abs=1))
        assert frame["b"] == pytest.approx(b * PX_PER_CM, abs=1)
        assert frame["background"] == pytest.approx(trial["background"] * t * PX_PER_CM, abs=1)


def test_films_follow_the_physics_and_compare_reads_the_file(
    page: Page, packages: Path, command: Command
) -> None:
    Path("design.toml").write_text(DESIGN)
    begin(page, packages, command, "design.toml")
    saved = take_part(page, ["f", "j", "j", "f"])
    assert list(saved["response"]) == [1, 0, 0, 1]
    assert set(saved["participant"]) == {"002"} and set(saved["list"]) == {2}
    assert (saved["dropped_frames"] >= 1).all()
    films = page.evaluate("[...films.values()]")[4:]
    for film, trial in zip(films, saved.to_dict("records"), strict=True):
        check_physics(film, trial, seconds=0.5)
    assert set(command("compare", "saved.csv")["trials"].dropna()) == {4}


def test_ratings_of_causality_need_no_flags(page: Page, packages: Path, command: Command) -> None:
    Path("design.toml").write_text(DESIGN.replace('"mass"', '"causality"'))
    begin(page, packages, command, "design.toml", "--scale", "1:9")
    assert list(take_part(page, ["1", "9", "4", "7"])["rating"]) == [1, 9, 4, 7]
    ranking = command("compare", "saved.csv").set_index("model")
    assert set(ranking["task"]) == {"causality"}
    assert ranking["nll"]["chance"] == pytest.approx(4 * 2.19722458)


@pytest.mark.parametrize("design", BUILT_IN)
def test_each_published_experiment_reaches_its_question(
    page: Page, packages: Path, command: Command, design: str
) -> None:
    begin(page, packages, command, design)
    page.wait_for_selector("text=/\\?/")
    assert page.evaluate("films.size") == 1
    assert "npm" not in page.inner_text("body")
    assert ("heavier" in page.inner_text("body")) == ("mass" in design)


def test_the_reproduction_page_plays_a_stimulus(page: Page) -> None:
    page.goto((Path(__file__).parents[3] / "figures/index.html").as_uri())
    page.fill("[name=v_a]", "-2")
    page.click("#preview button")
    page.wait_for_function("[...films.values()][0]?.at(-1).b === null")
    last = page.evaluate("[...films.values()][0].findLast((frame) => frame.b !== null)")
    assert last["a"] < 0 < last["b"]


def test_a_report_needs_no_other_file_and_shows_names_as_text(page: Page, command: Command) -> None:
    name = "<img src=x onerror=alert(1)>"
    trials = command("simulate", "sanborn-2013/mass-2", "--participants", "2")
    trials.replace("simulated-1", name).to_csv("trials.csv", index=False)
    command("compare", "trials.csv", "--report", "report")
    requests: list[str] = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(Path("report/index.html").resolve().as_uri())
    assert len(requests) == 1 and name in page.inner_text("body")
    assert [page.locator(tag).count() for tag in ("svg", "img")] == [3, 0]
