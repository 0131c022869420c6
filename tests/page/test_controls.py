"""Mouse, keyboard, touch and Find, in headless Chromium."""

import math
from pathlib import Path

import pytest

PLUGINS = [f"plugin{n}" for n in range(1, 150)]


def write_graph(edges):
    Path("g.edges").write_text("".join(f"{a}\t{b}\n" for a, b in edges))
    return "graph", "--ask", "count", "--reliable", "--simulate", "g.edges"


@pytest.fixture
def branching(program):
    return write_graph((f"v{n}", f"v{n // 2}") for n in range(1, 200))


@pytest.fixture
def ladder(program):
    clade = "a:1"
    for n in range(200):
        clade = f"({clade},leaf{n}:1):1"
    Path("tree.nwk").write_text(f"{clade};")
    return "tree", "--exact", "--simulate", "tree.nwk"


def middle(page):
    box = page.value("document.querySelector('canvas').getBoundingClientRect().toJSON()")
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def offset(page, name):
    """Of a label from the middle of the picture."""
    return [round(a - b) for a, b in zip(page.labels()[name], middle(page), strict=True)]


def test_the_mouse_zooms_and_moves(look, page, branching):
    look(*branching)
    fitted = page.labels()
    page.mouse("mouseWheel", middle(page), deltaX=0, deltaY=-200)
    page.wait_for(lambda: page.labels() != fitted)
    page.press("Fit")
    assert page.labels() == fitted

    page.find("v77")
    x, y = offset(page, "v77")
    page.drag((300, 300), (340, 330))
    assert offset(page, "v77") == [x + 40, y + 30] and page.text("#details h2") == "v77"


def test_the_keyboard_alone(look, page, branching):
    look(*branching)
    page.keys("/")
    page.call("Input.insertText", text="v77")
    for _ in range(6):
        page.keys("Tab")
    assert page.value("document.activeElement.tagName") == "CANVAS"
    x, y = offset(page, "v77")
    page.keys("ArrowRight", "ArrowUp")
    assert offset(page, "v77") == [x - 60, y + 60]
    page.keys("+")
    assert offset(page, "v77")[0] == x - 108
    page.keys("n")
    assert page.text("#details h2") == "v78"
    page.keys("Escape")
    assert page.text("#details") == ""
    page.keys("Enter")
    assert page.text("#details h2") == "v78"


def test_the_keyboard_pans_a_tree(look, page, ladder):
    look(*ladder)
    page.find("leaf100")
    page.value("document.querySelector('canvas').focus()")
    _, y = offset(page, "leaf100")
    page.keys("ArrowDown")
    assert offset(page, "leaf100")[1] == y - 60


@pytest.mark.parametrize("picture", ["branching", "ladder"])
def test_on_a_phone(look, page, picture, request):
    look(*request.getfixturevalue(picture), phone=True)
    assert page.probe("overflowing", "header, nav, footer, footer *, aside, aside li") == []

    page.value("document.querySelector('canvas').scrollIntoView()")
    x, y = middle(page)
    fitted = page.labels()
    page.touch(((x, y - 30), (x, y - 150)), ((x, y + 30), (x, y + 150)))
    assert page.labels().keys() != fitted.keys() and page.value("visualViewport.scale") == 1

    named = {text: at for text, at in page.labels().items() if text[0] in "vl"}
    name = min(named, key=lambda text: math.dist(named[text], (x, y)))
    page.tap(named[name])
    page.wait_for(lambda: page.text("#details"))
    assert page.text("#details h2") == name

    before, place = page.value("scrollY"), offset(page, name)
    page.touch(((x, y + 100), (x, y - 100)))
    page.wait_for(lambda: page.value("scrollY") > before + 50)
    page.wait_for(lambda: offset(page, name) == place)


def test_details_are_whole_and_can_be_copied(look, page):
    look(*write_graph([*(("hub", name) for name in PLUGINS), ("plugin1", "plugin2")]))
    page.click(page.labels()["hub"])
    assert page.copy("#details").split("\n") == ["hub", "149 edges", *PLUGINS]
    page.press("plugin149", "#details")
    assert page.text("#details h2") == "plugin149" and "plugin149" in page.labels()


def test_find(look, page):
    Path("items").write_text("\n".join(["-s", "-S", "-x", "Quiet", *PLUGINS]))
    Path("hidden").write_text("-s\t-x\n")
    look("conflicts", "items", "--simulate", "hidden")
    assert page.find("-s").startswith("1 of 1: -s") and "In 1 conflict" in page.text("#details")
    assert page.find("-S").startswith("1 of 1: -S") and "In no conflict" in page.text("#details")
    assert page.find("quiet") == "1 of 1: Quiet (upper and lower case differ)"
    assert page.find("absent") == "No such name" and page.text("#details") == ""
    assert page.find("2").startswith("1 of 1: plugin2")
    page.press("Add", "#found")
    page.keys("Enter")
    assert page.text("#found") == f"2 of {sum('2' in name for name in PLUGINS)}: plugin12"


def test_a_found_name_can_be_read_on_its_background(look, page):
    Path("items").write_text("hub\nleft\nright\n")
    Path("hidden").write_text("hub\tleft\nhub\tright\n")
    look("conflicts", "items", "--simulate", "hidden", dark=True)
    ink = page.probe("colour", "left")
    assert page.probe("colour", "hub") != ink
    page.find("hub")
    page.settle()
    assert page.probe("colour", "hub") == ink


def test_the_place_is_kept(look, page, branching):
    look(*branching)
    page.find("v77")
    page.drag((300, 300), (340, 330))
    place = offset(page, "v77")
    page.resize(1000, 700)
    assert offset(page, "v77") == place
    page.press("Matrix")
    assert offset(page, "v77")[1] == 0 and page.text("#details h2") == "v77"
    page.press("Network")
    assert offset(page, "v77") == place
