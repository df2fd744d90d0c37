"""A whole picture of a game on its map: the ground, the objectives, the units, and one turn's moves and fire."""

from collections.abc import Iterator, Sequence
from math import dist

from firelane.battle.scenes import Scene
from firelane.kit.map.paths import length_of
from firelane.kit.map.rules import map_of
from firelane.kit.map.shapes import Box, Circle, Line, Point, along, centre_of
from firelane.kit.referee_state import Piece
from firelane.render import map_counters as look
from firelane.render.map_frame import AROUND, ROW, Drawing, Frame, key_of
from firelane.render.map_key import key_entries, sides_to_deploy
from firelane.render.map_labels import Labels, name_and_number, named_together
from firelane.render.map_marks import Inset, Mark
from firelane.render.svg import WidthOf
from firelane.text.words import count_of


class SceneDrawer:
    """Draws scenes on one battlefield, each to fit in `room`. `hidden` units are drawn only if that is set."""

    def __init__(self, room: Point, width_of: WidthOf, *, hidden: bool) -> None:
        self._room, self._width_of, self._hidden = room, width_of, hidden
        self._grounds: dict[float, Inset] = {}

    def visible(self, scene: Scene) -> Scene:
        """The scene without the units that are to be kept secret, or anything that they did."""
        units = {name: unit for name, unit in scene.game.units.items() if self._hidden or not _is_secret(unit)}
        return scene._replace(
            game=scene.game.model_copy(update={"units": units}),
            moves=[move for move in scene.moves if move.unit in units],
            shots=[shot for shot in scene.shots if shot.unit in units and shot.target in units],
            marks=[mark for mark in scene.marks if mark.unit in units],
        )

    def key(self, scenes: Sequence[Scene]) -> Drawing:
        """It explains only what is in these scenes."""
        return key_of(key_entries([self.visible(scene) for scene in scenes]), self._room[0], self._width_of)

    def draw(self, scene: Scene, spare: float = 0) -> Drawing:
        """It leaves so much of the room's height `spare`, for a key."""
        width = self._room[0]
        frame = Frame(map_of(scene.game).field, (width, self._room[1] - ROW - spare))
        if frame.scale not in self._grounds:
            self._grounds[frame.scale] = frame.ground()
        table = _Table(self.visible(scene), frame, self._width_of)
        unnamed = table.name_everything()
        note = f"There is no room here for {count_of(unnamed, 'name')}." if unnamed else ""
        marks = [
            self._grounds[frame.scale],
            frame.clipped(list(table.areas())),
            *frame.ticks(),
            *table.moves_and_fire(),
            *table.labels.leaders,
            *table.counters(),
            *table.labels.words,
            *frame.scale_bar(frame.height, width, self._width_of, note),
        ]
        return Drawing(marks, (width, frame.height + ROW))


def _is_secret(unit: Piece) -> bool:
    return unit.place.hidden and not unit.out


class _Table:
    def __init__(self, scene: Scene, frame: Frame, width_of: WidthOf) -> None:
        self.scene, self.frame, self.map = scene, frame, map_of(scene.game)
        self.colours = look.colours_of(self.map.field.plans)
        on_table = (unit for unit in scene.game.units.values() if not (unit.in_reserve or unit.name in scene.absent))
        # A unit that is out with no losses has left no wreck: it is a detachment that has rejoined its squad.
        self.units = sorted(
            (unit for unit in on_table if not unit.out or any(unit.losses().values())), key=lambda unit: not unit.out
        )
        # Units that are placed side by side are `spacing` apart, and their counters should not overlap.
        self.radius = max(3.2, min(look.USUAL_RADIUS, self.map.spacing * frame.scale * 0.5))
        self.numbered = self.radius >= look.SMALLEST_NUMBERED
        # Beside a narrow table there is room for names too.
        self.labels = Labels(frame.box._replace(right=frame.box.right + frame.box.left - AROUND.left), width_of)

    def areas(self) -> Iterator[Mark]:
        field, frame = self.map.field, self.frame
        for side in sides_to_deploy(self.scene):
            yield from look.area([frame.at(corner) for corner in field.plans[side].deploy.corners], self.colours[side])
        for objective in field.objectives:
            yield from look.objective_ring(frame.at(objective.at), objective.radius * frame.scale)
        for mark in self.scene.marks:
            if isinstance(mark.shape, Circle):
                yield from look.blast(frame.at(mark.shape.centre), mark.shape.radius * frame.scale)
            else:
                yield from look.lane([frame.at(corner) for corner in mark.shape.outline], self.colours[mark.side])
        for unit in (unit for unit in self.units if not unit.out):
            outlines = [[frame.at(corner) for corner in stand.corners] for stand in self.map.footprint(unit)]
            yield look.stands(outlines, self.colours[unit.side], hidden=unit.place.hidden)

    def moves_and_fire(self) -> Iterator[Mark]:
        scene, at = self.scene, self.frame.at
        for side, colours in self.colours.items():
            paths = [[*map(at, move.path)] for move in scene.moves if scene.game.units[move.unit].side == side]
            yield from look.tracks(paths, colours)
        yield from (look.flash(at(unit.at), self.radius) for unit in self.units if unit.name in scene.hurt)
        for told in (False, True):
            for side, colours in self.colours.items():
                shots = [one for one in scene.shots if one.told == told and scene.game.units[one.unit].side == side]
                ends = list(dict.fromkeys((at(shot.start), at(shot.end)) for shot in shots))
                yield from look.arrows(ends, colours, self.radius * 1.3, bold=told)

    def counters(self) -> Iterator[Mark]:
        for objective in self.map.field.objectives:
            holder = self.scene.game.state_of_play.held[objective.name]
            yield from look.flag(self.frame.at(objective.at), self.colours.get(holder or ""))
        for unit in self.units:
            yield from look.counter(
                self.frame.at(unit.at),
                self.colours[unit.side],
                self.radius,
                unit.place.facing,
                vehicle=self.map.goes_as(unit) != "foot",
                out=unit.out,
                hidden=unit.place.hidden,
                number=name_and_number(unit.name)[1] if self.numbered else "",
            )

    def name_everything(self) -> int:
        """Units come first, then objectives, then the ground. It returns how many names there was no room for."""
        field, at, labels = self.map.field, self.frame.at, self.labels
        for unit in self.units:
            labels.keep_clear(Box.around([at(unit.at)], self.radius * 1.1))
            for stand in () if unit.out else self.map.footprint(unit):
                labels.keep_clear(Box.around(map(at, stand.corners), -2))
        for x, y in (at(objective.at) for objective in field.objectives):
            labels.keep_clear(Box(x - 1, y - 14, x + 10, y + 1))
        # Old wrecks go unnamed.
        named = [unit for unit in reversed(self.units) if not unit.out or unit.name in self.scene.hurt]
        mingled = {unit.name: unit for unit in named if self._is_among_others(unit)}
        written = [self._name([unit], name, pointed=True) for name, unit in mingled.items()]
        for group in self._groups([unit for unit in named if unit.name not in mingled]):
            written.append(self._name(group, self._name_of(group)))
        for objective in field.objectives:
            worth = f" ({count_of(objective.points, 'point')})" * any(one.points != 1 for one in field.objectives)
            written.append(labels.add(objective.name + worth, [at(objective.at)], 4.5, look.BLACK))
        already = {"", *(objective.name for objective in field.objectives)}
        for feature in (feature for feature in field.features if feature.name not in already):
            outline = feature.shape.outline
            if isinstance(feature.shape, Line):
                step = max(30 / self.frame.scale, length_of(outline) / 40)
                points = [at(point) for point in along(outline, step)]
                points = points[len(points) // 3 :] + points[: len(points) // 3]
            else:
                points = [at(centre_of(outline[:-1]))]
            on_table = [point for point in points if self.frame.box.holds(point)]
            on_table = on_table or [at(point) for point in outline if self.frame.box.holds(at(point))]
            written.append(labels.add(feature.name, on_table[:40], 0, look.BLACK, bold=False))
        return written.count(False)

    def _name(self, units: Sequence[Piece], name: str, *, pointed: bool = False) -> bool:
        points = [self.frame.at(unit.at) for unit in units]
        middle, colour = centre_of(points), self.colours[units[0].side].dark
        points.sort(key=lambda point: dist(point, middle))
        # Its colour already says which side it is on.
        short = name.removeprefix(f"{units[0].side} ")
        name = name if short[:1].isdigit() else short
        return self.labels.add(name, points, self.radius * 1.3 + 2.5, colour, bold=not units[0].out, pointed=pointed)

    def _is_among_others(self, unit: Piece) -> bool:
        """Whether a name beside it could be taken for that of a friend of another kind."""
        stem, reach = name_and_number(unit.name)[0], self.radius * 2.6 / self.frame.scale
        near = (other for other in self.units if other.side == unit.side and dist(other.at, unit.at) <= reach)
        return not unit.out and any(not other.out and name_and_number(other.name)[0] != stem for other in near)

    def _groups(self, units: Sequence[Piece]) -> list[list[Piece]]:
        """Units that stand together and differ only in their number share one name."""
        groups: dict[tuple[str, str, bool], list[list[Piece]]] = {}
        reach = max(self.radius * 3.4 / self.frame.scale, self.map.spacing * 1.05)
        for unit in units:
            alike, joined = groups.setdefault((unit.side, name_and_number(unit.name)[0], unit.out), []), [unit]
            for group in [group for group in alike if any(dist(unit.at, other.at) <= reach for other in group)]:
                alike.remove(group)
                joined += group
            alike.append(joined)
        return [group for alike in groups.values() for group in alike]

    def _name_of(self, group: Sequence[Piece]) -> str:
        """The counters show the numbers, unless they are too small or are crossed out."""
        if self.numbered and not group[0].out:
            return name_and_number(group[0].name)[0]
        return named_together([unit.name for unit in group])
