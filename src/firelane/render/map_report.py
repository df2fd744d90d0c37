"""The maps in a battle's report: one for each turn in which anything happened on the table."""

from firelane.battle.battle import Battle
from firelane.battle.scenes import scenes_of
from firelane.render.document import Picture
from firelane.render.map_frame import drawing_svg
from firelane.render.map_scene import SceneDrawer
from firelane.render.svg import width_of

# In points. A report is also read on a phone, so its maps are no wider than their units need.
_WIDTH, _CROWDED_WIDTH, _CROWD = 500, 720, 30


def turn_maps(battle: Battle, folder: str = "") -> dict[int, Picture]:
    """The first has the key for them all. Hidden units are shown to their own side, and to all once the game is over.

    The maps of one document share one drawing of the ground. With a `folder`, each is a whole file to save there.
    """
    if not battle.state.map:
        return {}
    every = scenes_of(battle)
    scenes = {turn: one for n, (turn, one) in enumerate(every) if not n or one.moves or one.shots or one.hurt}
    width = _CROWDED_WIDTH if len(battle.state.units) > _CROWD else _WIDTH
    drawer = SceneDrawer((width, width), width_of, hidden=bool(battle.state.result) or battle is not battle.whole)
    written, maps = None if folder else set[str](), dict[int, Picture]()
    for turn, scene in scenes.items():
        drawing, title = drawer.draw(scene), f"The map of turn {turn}"
        if not maps:
            drawing = drawing.above(drawer.key(list(scenes.values())))
        svg = drawing_svg(drawing, title, width_of, headed=False, written=written)
        maps[turn] = Picture(svg, title, folder and f"{folder}/turn-{turn}.svg")
    return maps
