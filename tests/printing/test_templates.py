from math import dist, pi

import pytest
from printing.measuring import MM, all_faults, printed, sizes


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_combat_has_its_40_mm_circle_leaf_and_flame(paper):
    assert {(40, 40), (74.09, 30.69), (127, 38.1)} <= sizes(printed("templates", "combat", paper=paper))


@pytest.mark.parametrize(("ruleset", "word", "count"), [("rapid", "Knocked out", 20), ("dirtside", "Systems down", 20)])
def test_games_with_no_shapes_have_markers(ruleset, word, count):
    assert printed("templates", ruleset).text.count(word) == count


def test_a_house_size_is_drawn_and_marked():
    document = printed("templates", "combat", rules={"combat": {"templates": {"circle-diameter-mm": 55}}})
    assert (55, 55) in sizes(document)
    assert (40, 40) not in sizes(document)
    assert "55† mm across" in document.text


def test_stargrunt_has_bursts_a_clock_a_lane_bases_and_markers():
    document = printed("templates", "stargrunt")
    bursts, rings = {(30, 30), (40, 40), (50, 50)}, {(20 * ring, 20 * ring) for ring in range(1, 9)}
    assert bursts | rings | {(100, 200), (10, 20), (30, 20)} <= sizes(document)
    assert "Suppressed" in document.text


def test_the_lane_follows_the_ruling_and_the_frontage():
    document = printed("templates", "stargrunt", frontage=5, rulings={"stargrunt.overwatch-width": "example"})
    assert (110, 200) in sizes(document)
    assert "10 cm: 7 wide" in document.text
    assert "a frontage of 5.08 cm" in printed("templates", "stargrunt", frontage="2in").text


@pytest.mark.parametrize(("scale", "across"), [("1cm=10m", {20, 40, 50}), ("1in=10m", {50.8, 101.6, 127})])
def test_blast_circles_are_at_the_ground_scale(scale, across):
    assert {(side, side) for side in across} <= sizes(printed("templates", "dog", scale=scale))


def test_a_circle_larger_than_the_page_is_tiled_and_joins_up():
    document = printed("templates", "dog", scale="1cm=2m")
    assert all_faults(document) == []
    assert "Blast of 25 m is larger than a page, so it comes in 4 pieces to join." in document.warnings

    points = []
    for page in (page for page in document.pages if "Blast of 25 m" in page.extract_text()):
        frame = max(page.rects, key=lambda rect: rect["height"])
        row, column = divmod(len(points), 2)
        left, top = frame["x0"] - column * (frame["width"] - 10 * MM), frame["top"] - row * (frame["height"] - 10 * MM)
        points.append([(x - left, y - top) for line in page.lines if line["linewidth"] == 0.9 for x, y in line["pts"]])
    radii = [dist(point, (125 * MM, 125 * MM)) / MM for piece in points for point in piece]
    assert len(radii) > 2 * pi * 125 / 2.2
    assert (min(radii), max(radii)) == pytest.approx((125, 125), abs=0.02)


def test_25_mm_figures_get_the_same_templates_in_inches():
    document = printed("templates", "stargrunt", inches=True, paper="letter")
    assert {(127, 127), (76.2, 50.8)} <= sizes(document)
    assert "Deviation clock is larger than a page" in document.warnings[0]
