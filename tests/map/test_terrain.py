"""Sight, shelter, aspect and paths, against cases worked out on paper."""

import random
from functools import partial
from math import dist, inf, sqrt

import pytest

from firelane.kit.map.paths import MOST_LINKS, Paths, Waypoints
from firelane.kit.map.shapes import Circle, Line, Polygon, between, towards
from firelane.kit.map.terrain import KINDS, OPEN, Feature, Terrain, aspect_of

PLAIN = dict.fromkeys([OPEN, *KINDS], 1) | {"hedge": 0, "wall": 0}


def block(kind, left, bottom, right, top):
    return Feature(kind, Polygon([(left, bottom), (right, bottom), (right, top), (left, top)]))


def table(*features, visibility=None):
    return Terrain((72, 48), features, 1, visibility)


WOOD, HILL = block("wood", 10, 10, 20, 20), Feature("hill", Circle((40, 15), 5))
HORSESHOE = Feature(
    "wood", Polygon([(10, 10), (20, 10), (20, 20), (19.5, 20), (19.5, 12), (12, 12), (12, 20), (10, 20)])
)
ROAD = Feature("road", Line([(0, 15), (30, 15)], 2))


@pytest.mark.parametrize(
    ("features", "one", "other", "seen"),
    [
        ([WOOD], (5, 15), (25, 15), False),
        ([WOOD], (5, 25), (25, 25), True),
        ([WOOD], (5, 15), (15, 25), True),  # past its corner
        ([WOOD], (19, 15), (25, 15), True),  # exactly one edge in
        ([WOOD], (18.9, 15), (25, 15), False),
        ([WOOD], (19.5, 12), (21, 19), False),  # near the edge, but the line runs along inside it
        ([WOOD], (14, 15), (16, 15), True),
        ([WOOD], (14, 15), (16.1, 15), False),
        ([HORSESHOE], (11.5, 15), (15, 15), True),
        ([HORSESHOE], (11.5, 15), (25, 15), False),  # out, and through the other arm
        ([HORSESHOE], (11.5, 15), (19.8, 15), True),
        ([WOOD, block("building", 20, 10, 20.5, 20)], (19.7, 15), (25, 15), False),  # it is not in the building
        ([WOOD, block("building", 20, 10, 25, 20)], (18.5, 15), (20.3, 15), False),
        ([WOOD, block("building", 20, 10, 25, 20)], (19.2, 15), (20.8, 15), True),
        ([WOOD, block("building", 18, 12, 19.6, 18)], (19.2, 15), (25, 15), True),  # it is in both
        ([WOOD, ROAD], (19.9, 15.9), (25, 25), False),  # on the road, so not in the wood
        ([HILL], (30, 15), (50, 15), False),
        ([HILL], (30, 15), (44, 15), True),
        ([HILL], (30, 20), (50, 20), True),  # a tangent
        ([WOOD, HILL], (5, 15), (40, 15), True),
        ([WOOD, HILL], (15, 15), (40, 15), False),
        ([WOOD, HILL], (19.5, 15), (40, 15), True),
        ([HILL, Feature("hill", Circle((25, 15), 2))], (5, 15), (40, 15), False),
        ([WOOD, HILL, block("building", 39, 14, 41, 16)], (5, 15), (39.5, 15), True),  # still on the hill
        ([WOOD, ROAD], (5, 15), (25, 15), True),
        ([ROAD, WOOD], (5, 15), (25, 15), False),
        ([block("field", 10, 10, 20, 20), Feature("hedge", Line([(22, 0), (22, 30)], 0))], (5, 15), (25, 15), True),
    ],
)
def test_sight(features, one, other, seen):
    assert table(*features).in_sight(one, other) == table(*features).in_sight(other, one) == seen


def test_nothing_is_seen_past_the_visibility():
    assert [table(visibility=5).in_sight((0, 0), other) for other in ((3, 4), (3, 4.1))] == [True, False]


def test_a_hedge_shelters_only_a_target_just_behind_it():
    hedge = Feature("hedge", Line([(0, 30), (20, 30)], 0))
    terrain = table(WOOD, hedge, Feature("road", Line([(5, 20), (5, 40)], 2)))
    assert terrain.shelter((15, 31), (15, 22)) == [OPEN, "hedge"]
    assert terrain.shelter((15, 31.1), (15, 22)) == [OPEN]
    assert terrain.shelter((15, 31), (15, 40)) == [OPEN]
    assert terrain.shelter((15, 22), (15, 31)) == [OPEN]
    assert terrain.shelter((5, 31), (5, 22)) == ["road"]
    assert terrain.shelter((20, 15), (30, 15)) == ["wood"]


@pytest.mark.parametrize(
    ("facing", "firer", "aspect"),
    [(180, (1, -1), "front"), (180, (-1, 1), "rear"), (180, (1, 0.9), "side"), (350, (1, 5), "front")],
)
def test_aspect(facing, firer, aspect):
    assert aspect_of((0, 0), facing, firer) == aspect


def test_the_ground_along_a_line_is_the_ground_at_each_point_of_it():
    chance = random.Random(1)

    def point():
        return chance.uniform(0, 72), chance.uniform(0, 48)

    for _ in range(30):
        shapes = [Polygon([point() for _ in range(3)]), Circle(point(), 9), Line([point() for _ in range(4)], 3)]
        terrain, start, end = table(*(Feature("rough", shape) for shape in shapes), HORSESHOE), point(), point()
        stretches = terrain.stretches(start, end)
        for share in (chance.random() for _ in range(40)):
            found = [feature for low, high, feature in stretches if low <= share <= high] or [None]
            assert found == [terrain.feature_at(between(start, end, share))]


def test_the_indexes_of_a_crowded_table_miss_no_feature_and_no_waypoint():
    chance = random.Random(2)
    woods = [Feature("wood", Circle((chance.uniform(0, 12), chance.uniform(0, 12)), 0.7)) for _ in range(40)]
    waypoints = Waypoints(table(*woods))
    for _ in range(60):
        start, length = (chance.uniform(0, 14), chance.uniform(0, 14)), 2 ** chance.uniform(-3, 4)
        end = towards(start, chance.uniform(0, 360), length)
        assert bool(waypoints.terrain.stretches(start, end)) == any(wood.shape.spans(start, end) for wood in woods)
        in_reach = [point for point in waypoints.all() if dist(start, point) <= waypoints.longest_link]
        assert waypoints.near(start) == sorted(in_reach, key=partial(dist, start))[:MOST_LINKS]


def test_a_polygon_that_crosses_itself_is_noticed():
    assert Polygon([(0, 0), (9, 9), (9, 0), (0, 9)]).crosses_itself()
    assert not HORSESHOE.shape.crosses_itself()


def paths(*features, **costs):
    return Paths(Waypoints(table(*features)), PLAIN | costs)


@pytest.mark.parametrize(
    ("features", "costs", "cost"),
    [
        ([], {}, 20),
        ([WOOD], {"wood": 1.1}, 21),
        ([WOOD], {"wood": 3}, 10 + 2 * sqrt(50)),
        ([WOOD], {"wood": inf}, 10 + 2 * sqrt(50)),
        ([WOOD, ROAD], {"wood": inf, "open": 2}, 20),
        ([Feature("hedge", Line([(15, 0), (15, 48)], 0))], {"hedge": 2}, 22),
        ([Feature("wall", Line([(15, 0), (15, 20)], 0))], {"wall": inf}, 2 * sqrt(125)),
        ([Feature("swamp", Circle((15, 15), 5))], {"swamp": inf}, 2 * sqrt(75) + 5 * 1.0472),
    ],
)
def test_the_cheapest_path(features, costs, cost):
    assert paths(*features, **costs).cheapest((5, 15), (25, 15)).cost == pytest.approx(cost, rel=0.004)


def test_a_narrow_bridge_or_alley_is_found_and_an_unbridged_river_is_not_crossed():
    river = Feature("river", Line([(30, -1), (33, 20), (30, 49)], 3))
    bridge = Feature("road", Line([(26, 40.3), (36, 40.3)], 0.3))
    assert paths(river, river=inf).cheapest((5, 5), (60, 5)) is None
    assert max(y for _, y in paths(river, bridge, river=inf).cheapest((5, 5), (60, 5)).points) > 40
    alley = [block("building", 20, 0, 40, 30.1), block("building", 20, 30.3, 40, 48)]
    assert paths(*alley, building=inf).cheapest((5, 5), (60, 5)).cost < 90


def test_everywhere_within_a_move_can_be_moved_to():
    going = paths(WOOD, HILL, ROAD, Feature("wall", Line([(22, 5), (22, 25)], 0)), wood=3, hill=2, wall=2)
    reach = going.within((24, 18), 9)
    assert max(dist((24, 18), point) for point in reach.costs) > 8
    for point in list(reach.costs)[::7]:
        path = reach.path_to(point)
        assert going.cheapest((24, 18), point).cost <= path.cost + 1e-9 <= 9 + 2e-9
        assert going.through(path.points).cost == pytest.approx(path.cost)
