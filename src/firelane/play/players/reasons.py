"""The computer's reason for each choice, taken from the part of its score that decided it."""

from collections.abc import Sequence
from math import dist

from firelane.kit.map.shapes import Point
from firelane.kit.map.terrain import BLOCKING, FRONT, aspect_of
from firelane.play.players.outlook import Outlook
from firelane.play.players.positions import Positions, Weighed
from firelane.play.players.profile import Profile
from firelane.play.players.shot_odds import Shot
from firelane.text.words import listed


def why_it_fires(firer: Profile, target: Profile, shot: Shot, caught: Sequence[Profile], outlook: Outlook) -> str:
    only_hurts = shot.chance_to_finish < shot.chance_to_hurt - 1e-9
    percent = min(99, max(1, round(100 * shot.chance_to_hurt)))
    chance = f"{'an' if percent in (8, 11, 18) or percent // 10 == 8 else 'a'} {percent}% chance"
    objective = outlook.objective_under(target)
    where = f", which is at {objective.name}" if objective else ""
    blast = f", and the blast would catch {listed([unit.name for unit in caught], 'and')}" if caught else ""
    return f"{firer.name} has {chance} to {'hurt' if only_hurts else 'knock out'} {target.name}{where}{blast}."


def why_it_deploys(place: Weighed, positions: Positions) -> str:
    name, errand, cover = positions.unit.name, positions.errand, _cover_at(place.at, positions)
    starts = f"{name} starts {cover}" if cover else f"{name} starts"
    if not errand:
        cannot = "reach an objective" if positions.unit.can_fight else "fight"
        return f"{name} keeps out of the way, since it cannot {cannot}."
    if not errand.is_held:
        return f"{starts} where it can advance on {errand.goal.name}."
    if not errand.unit.moves_to(errand.goal, place.at):
        return f"{starts if cover else f'{name} is posted'} to guard {errand.goal.name}."
    return f"{starts} where it can {'cover the approach to' if place.attack else 'reinforce'} {errand.goal.name}."


def why_it_stays(here: Weighed, positions: Positions) -> str:
    unit, errand, cover = positions.unit, positions.errand, _cover_at(here.at, positions)
    stays = f"{unit.name} stays {cover}" if cover else f"{unit.name} stands still"
    if not unit.move:
        return f"{unit.name} cannot move."
    if unit.hidden:
        return f"{unit.name} lies in ambush, since moving would give it away."
    if errand and not unit.moves_to(errand.goal, here.at):
        return f"{stays} to {'hold' if errand.is_held else 'take'} {errand.goal.name}."
    if here.target:
        return f"{stays} to fire at {here.target.name}."
    if lost := _remembered_in_view(here, positions):
        return f"{stays} to watch for {lost}, which has gone out of sight."
    if not errand:
        return f"{unit.name} keeps out of the fight."
    if errand.is_held:
        if here.attack:
            return f"{stays} to cover the approach to {errand.goal.name}."
        return f"{unit.name} waits in reserve, ready to defend {errand.goal.name}."
    if errand.is_ahead_of_the_rest(here.at):
        return f"{unit.name} waits for the others, so as not to attack {errand.goal.name} alone."
    return f"{unit.name} holds back from {errand.goal.name}, since advancing is not yet worth the risk."


def why_it_moves(here: Weighed, there: Weighed, positions: Positions) -> str:
    gains = {
        _for_its_objective: there.errand - here.errand,
        _for_a_shot: there.attack - here.attack,
        _for_safety: here.danger - there.danger,
    }
    return f"{positions.unit.name} {max(gains, key=gains.__getitem__)(here, there, positions)}."


def _for_its_objective(here: Weighed, there: Weighed, positions: Positions) -> str:
    errand = positions.errand
    if not errand:
        return "keeps out of the fight"
    name = errand.goal.name
    if not errand.unit.moves_to(errand.goal, there.at):
        if errand.is_held and errand.is_occupied:
            return f"counter-attacks, to keep the enemy from taking {name}"
        if errand.is_held:
            return f"moves in to {'help hold' if errand.guards else 'guard'} {name}"
        return f"assaults {name}" if errand.is_occupied else f"moves in to take {name}"
    if errand.is_held:
        return f"moves closer to {name}, to help defend it"
    if errand.is_late(here.at):
        return f"presses on towards {name}, to get there in time"
    return f"advances on {name}" + (f", with a shot at {there.target.name}" if there.target else "")


def _for_a_shot(here: Weighed, there: Weighed, positions: Positions) -> str:
    target = there.target
    if not target:
        lost = _remembered_in_view(there, positions)
        return (
            f"moves to look for {lost}, which has gone out of sight" if lost else "moves to cover the enemy's approach"
        )
    lines = positions.outlook.survey.lines.to[target.at]
    before, after = lines[here.at], lines[there.at]
    if not (before and after):
        return f"moves to get {target.name} in sight"
    aspects = [aspect_of(target.at, target.facing, place.at) for place in (here, there)]
    if aspects[1] not in (FRONT, aspects[0]) and positions.has_a_weak_flank(target, there):
        return f"works round to the {aspects[1]} of {target.name}"
    if after[0].band != before[0].band:
        return f"{'closes' if after[0].band < before[0].band else 'opens'} the range to {target.name}"
    return f"moves for a clearer shot at {target.name}"


def _for_safety(here: Weighed, there: Weighed, positions: Positions) -> str:
    before, after = positions.threats_at(here), positions.threats_at(there)
    threat = max(before, key=lambda enemy: before[enemy] - after.get(enemy, 0), default=None)
    cover = _cover_at(there.at, positions)
    if not threat:
        if (lost := _remembered_in_view(here, positions)) and not _remembered_in_view(there, positions):
            return f"keeps out of view of the place where {lost} was last seen"
        return f"takes cover {cover}" if cover else "moves to ground that is less exposed to the enemy's approach"
    if threat not in after:
        still = f", to a place from which it can fire at {there.target.name}" if there.target else ""
        return f"slips out of sight of {threat.name}{still}"
    if after[threat] >= before[threat]:
        if here.on_the_flank > there.on_the_flank:
            return "moves so as to keep its front to the enemy"
        if dist(there.at, threat.at) < dist(here.at, threat.at):
            return "moves up to draw fire away from its friends"
        return "drops back, so as not to be the nearest target"
    if cover := _cover_from(threat.at, there.at, positions):
        return f"takes cover from {threat.name} {cover}"
    lines = positions.outlook.survey.lines.to[threat.at]
    bands = [line[0].band for place in (here, there) if (line := lines[place.at])]
    return f"opens the range to {threat.name}" if bands[1] > bands[0] else "keeps moving, to be harder to hit"


def _remembered_in_view(place: Weighed, positions: Positions) -> str | None:
    """The nearest enemy that has gone out of sight, and that it would expect to see from this place."""
    lines = positions.outlook.survey.lines
    return next((one.enemy.name for one in positions.remembered if lines.to[one.at][place.at]), None)


def _cover_at(at: Point, positions: Positions) -> str:
    """Its cover from the nearest enemy, seen or expected, as words such as "behind the hedge"."""
    nearest = min((enemy.at for enemy in positions.opponents), key=lambda there: dist(at, there), default=at)
    return _cover_from(nearest, at, positions)


def _cover_from(enemy: Point, at: Point, positions: Positions) -> str:
    terrain = positions.outlook.map.terrain
    ground, *barriers = terrain.shelter(at, enemy)
    if ground in BLOCKING and (feature := terrain.feature_at(at)):
        return f"in {feature.name or f'the {ground}'}"
    return f"behind the {barriers[0]}" if barriers else ""
