"""Weighing the places that a unit could be: the harm that it could do and take there, and its objective."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import dist, exp
from typing import NamedTuple

from firelane.kit.map.shapes import Point, bearing
from firelane.play.players.errand import Errand, enemy_moves_next
from firelane.play.players.exchange import Exchange
from firelane.play.players.memory import remembered_by
from firelane.play.players.outlook import Outlook
from firelane.play.players.profile import Profile
from firelane.play.players.shot_odds import Kind
from firelane.play.players.sight import Line, View
from firelane.text.memo import Memo

# Scores are in average units destroyed. Harm taken counts for this much, for a side that is ahead and one that is not.
_CAUTION, _BOLDNESS = 1.05, 0.95
# A good position goes on being good, so the turns after this one count for this much.
_LATER = 0.25
# An enemy that is only expected counts for this much of one that is seen, to a unit that waits and one that advances.
_AWAITED, _FEARED = 0.45, 0.04
# A unit that is in place first has the better of the exchange, so the harm that it expects counts for this much.
_AMBUSHER = 0.6
# An enemy that has yet to move is this likely to advance on an objective that its side does not hold.
_ADVANCE = 0.6
# And this likely to end up facing the way that it came, so that it can be taken in the flank.
_FACES_ITS_WAY = 0.8
# An enemy shares its fire among its targets, but is this likely to pick on one that is easier than all the others.
_PICKED_ON = 0.25
# A friend that is beside it and has yet to move is this likely to come along, and share the enemy's fire.
_COMING_TOO = 0.7
# An enemy that already has a target will fire anyway, so showing it another costs the side only this much.
_IN_COMPANY = 0.3
# Two models cannot stand on one spot. And each friend that one blast could also catch costs this much.
_CROWDING, _BUNCHING = 3.0, 0.1
# An enemy that friends are sure to put out is still worth this much, since it may yet move or they may be needed.
_OVERKILL = 0.5
# A hidden unit that stays hidden runs this share of the danger: more if it expects a shot, which gives it away.
_UNSEEN, _UNSEEN_UNTIL_IT_FIRES = 0.15, 0.4
# It weighs so many of the nearest enemies that it remembers. A chance to find one is worth this much of a shot.
_MOST_REMEMBERED, _HUNTING = 4, 0.4
# An enemy is this likely to fire at whatever is nearest. So a tough unit gains up to so much by screening a frail one.
_NEAREST, _SCREENING = 0.6, 0.3
# The enemy will fire at somebody, and hiding only leaves that to a friend. So a unit that has a shot is let off the
# danger of its safest firing place, up to so many times the harm that it does.
_JOINING_IN = 1.5
# It faces so that its front arc takes in the most danger, with a few degrees to spare.
_HALF_ARC = 42


class Weighed(NamedTuple):
    """One place, with the parts of its score. `target` is the enemy that it would best fire at from there."""

    score: float
    at: Point
    pace: float
    attack: float
    danger: float
    errand: float
    target: Profile | None
    facing: float = 0
    # The part of the danger that comes from outside its front arc.
    on_the_flank: float = 0


class Opponent(NamedTuple):
    """An enemy that is seen, or with no `profile`, one that is only remembered or expected.

    `prize` is what putting it out is worth, and `stake` is what the unit stands to lose to it. The unit takes `share`
    of its fire, and more if the unit is a better target than its `best_other`.
    """

    profile: Profile | None
    at: Point
    kind: Kind
    lines: Memo[Point, Line]
    prize: float
    stake: float
    share: float = 1
    best_other: float = 0
    # How far from it the nearest friend that it can hurt is, and what it would do to that friend.
    screen_range: float = 0
    screen_loss: float = 0
    # It is expected there in this very turn.
    is_coming: bool = False
    # The way that it faces, if that is known or can be guessed from the way that it will come.
    facing: float | None = None


class Positions:
    """The places that one unit could go to."""

    def __init__(self, unit: Profile, outlook: Outlook) -> None:
        self.unit, self.outlook, self._survey = unit, outlook, outlook.survey
        goal = outlook.goals.get(unit.name)
        self.remembered = sorted(remembered_by(outlook), key=lambda one: dist(one.at, unit.at))
        self.errand = Errand(unit, goal, outlook, self.remembered) if goal else None
        self._friends = [friend for friend in outlook.friends if friend is not unit]
        self._later = _LATER if outlook.turns_left else 0
        self._caution = _CAUTION if outlook.is_ahead else _BOLDNESS
        self._worth, self._settled = outlook.worth[unit], self._survey.odds.once_moved(unit.kind)
        self.opponents = [*self._seen(), *self._advancing(), *self._out_of_sight(), *self._expected()]
        self._exchanges = Memo(self._exchanges_at)
        blast_of = self._survey.odds.blast_of
        self._widest_blast = max([blast_of(enemy.kind, None) for enemy in self.opponents], default=0)

    def best_of(self, places: Iterable[tuple[Point, float, float]]) -> Weighed:
        """Each place comes with its pace, and with something to add to its score.

        Facing and crowding only ever lower a score, so they are worked out for as few places as can be.
        """
        hopes = [(self._weigh(at, pace), bonus) for at, pace, bonus in places]
        if firing := [danger for (_, _, _, _, danger, _, target), _ in hopes if target]:
            let_off = max(0, self._cost_of(min(firing)))
            hopes = [(hope, bonus + (min(let_off, _JOINING_IN * hope[3]) if hope[6] else 0)) for hope, bonus in hopes]
        hopes.sort(key=lambda hope: -hope[0][0] - hope[1])
        best, to_beat = None, 0.0
        for hope, bonus in hopes:
            if best and hope[0] + bonus <= to_beat:
                break
            place = self._faced(Weighed(*hope))
            if not best or place.score + bonus > to_beat:
                best, to_beat = place, place.score + bonus
        assert best is not None
        return best

    def staying(self) -> Weighed:
        return self.best_of([(self.unit.at, 0, 0)])

    def threats_at(self, place: Weighed) -> dict[Profile, float]:
        """The harm that it would take there from each enemy that is seen, if it faced that enemy."""
        return {
            enemy.profile: exchanges[line[0]][3]
            for enemy, exchanges in zip(self.opponents, self._exchanges[place.pace], strict=True)
            if enemy.profile and (line := enemy.lines[place.at])
        }

    def has_a_weak_flank(self, enemy: Profile, place: Weighed) -> bool:
        """Whether fire from there would do more to that enemy's rear than to its front."""
        return any(
            one.profile is enemy and (line := one.lines[place.at]) and exchanges[line[0]][2] > exchanges[line[0]][0]
            for one, exchanges in zip(self.opponents, self._exchanges[place.pace], strict=True)
        )

    def _seen(self) -> list[Opponent]:
        outlook, unit, worth, found = self.outlook, self.unit, self.outlook.worth, []
        advancing = self.errand and not self.errand.is_held
        beside = [
            friend
            for friend in (self._friends if advancing else ())
            if friend.can_fight and not friend.has_acted and dist(friend.at, unit.at) <= friend.move
        ]
        left = self._left_by_friends()
        reach, stake = (outlook.map.field.visibility or 1e9) + unit.move, self._worth / unit.health**0.5
        for enemy in outlook.enemies:
            if dist(enemy.at, unit.at) > reach and not unit.unit.place.deploying:
                continue
            shots, later = enemy.shot_at, 1 + self._later * 0.8
            others = [
                (dist(friend.at, enemy.at), shot.harm * later, worth[friend])
                for friend in self._friends
                if (shot := shots[friend]) and shot.harm
            ]
            coming = _COMING_TOO * sum([shots[friend] is None for friend in beside])
            share = (_IN_COMPANY if others else 1) / (1 + len(others) + coming)
            best_other = max([harm * value for _, harm, value in others], default=0)
            far, harm, value = min(others, default=(0, 0, 0))
            # Being cheaper than a friend is no reason to screen it, or every truck would be sent out as bait.
            nearest = far, harm * min(value, self._worth)
            prize = outlook.prize_for(enemy) / enemy.health**0.5 * (_OVERKILL + (1 - _OVERKILL) * left[enemy])
            lines = self._survey.lines.to[enemy.at]
            fire = share, best_other, *nearest
            found.append(Opponent(enemy, enemy.at, enemy.kind, lines, prize, stake, *fire, facing=enemy.facing))
        return found

    def _left_by_friends(self) -> dict[Profile, float]:
        """How much of each enemy is likely to be left by the friends that have already taken up their places."""
        left = dict.fromkeys(self.outlook.enemies, 1.0)
        prizes = [(enemy, self.outlook.prize_for(enemy)) for enemy in left]
        for friend in self._friends:
            if friend.has_acted:
                shots, best, aim = friend.shot_at, 0.0, None
                for enemy, prize in prizes:
                    if (shot := shots[enemy]) and (gain := shot.harm * prize * left[enemy]) > best:
                        best, aim = gain, (enemy, shot.harm)
                if aim:
                    left[aim[0]] *= 1 - aim[1]
        return left

    def _advancing(self) -> list[Opponent]:
        """The enemies that have yet to move, at the places that an advance would bring them to."""
        outlook, unit, survey = self.outlook, self.unit, self._survey
        wanted = [one for one, holder in outlook.held.items() if holder in (None, unit.side)]
        if not (wanted and enemy_moves_next(outlook)) or unit.unit.place.deploying:
            return []
        ahead, facings = Counter[tuple[Point, Kind]](), dict[Point, float]()
        known = [(enemy, enemy.at, enemy.kind) for enemy in outlook.enemies]
        for enemy, at, kind in [*known, *((one.enemy, one.at, one.enemy.listed_kind) for one in self.remembered)]:
            if enemy.can_fight and enemy.move:
                goal = min(wanted, key=lambda one: dist(one.at, at))
                stop = survey.next_stop(enemy.paths, at, enemy.move, goal)
                ahead[stop, kind] += 1
                facings.setdefault(stop, bearing(at, goal.at))
        company = 1 + sum(dist(friend.at, unit.at) <= 2 * unit.move for friend in self._friends)
        prize, stake = _ADVANCE / max(1, ahead.total()), _ADVANCE * self._worth / company
        return [
            Opponent(
                None, at, kind, survey.lines.to[at], count * prize, count * stake, is_coming=True, facing=facings[at]
            )
            for (at, kind), count in ahead.items()
        ]

    def _out_of_sight(self) -> list[Opponent]:
        """The nearest enemies that it remembers. They would share their fire among the friends that are with it."""
        nearest, lines, unit = self.remembered[:_MOST_REMEMBERED], self._survey.lines, self.unit
        company = 1 + sum(dist(friend.at, unit.at) <= unit.move for friend in self._friends) if nearest else 1
        return [
            Opponent(
                None,
                at,
                enemy.listed_kind,
                lines.to[at],
                trust * _HUNTING * self.outlook.worth[enemy] / len(nearest),
                trust * self._worth / company,
            )
            for enemy, at, trust in nearest
        ]

    def _expected(self) -> list[Opponent]:
        """The enemies that are unseen or on their way, as the strongest and the commonest at each likely place."""
        outlook, errand = self.outlook, self.errand
        waits = not errand or errand.is_held or errand.is_free
        coming = [enemy for enemy in outlook.enemies if errand and waits and errand.is_to_come(enemy)]
        expected = [*outlook.unseen, *coming] or ([] if outlook.enemies else outlook.friends)
        if not expected:
            return []
        places = outlook.likely_places_near(errand.goal) if errand else outlook.likely_places()
        places = [place for place in places if waits or not outlook.watches(place)]
        commonest = Counter([enemy.listed_kind for enemy in expected]).most_common(1)[0][0]
        kinds = dict.fromkeys([max(expected, key=outlook.worth.__getitem__).listed_kind, commonest])
        share = len(expected) / max(len(expected), len(outlook.unseen) + len(outlook.enemies))
        weight = (_AWAITED if waits else _FEARED) * share / max(1, len(places) * len(kinds))
        # Only a unit that is waiting for the enemy gains by covering the ground that it may cross.
        prize, lines = weight if errand and waits else 0, self._survey.lines
        stake = self._worth * weight * (_AMBUSHER if prize else 1)
        facing = bearing(outlook.enemy_start, errand.goal.at) if errand and waits else None
        return [Opponent(None, at, kind, lines.to[at], prize, stake, facing=facing) for at in places for kind in kinds]

    def _exchanges_at(self, pace: float) -> list[Memo[View, Exchange]]:
        between, kind, later = self._survey.exchanges.between, self.unit.kind, self._later
        moves_next = enemy_moves_next(self.outlook)
        return [
            between(kind, pace, enemy.kind, seen.pace, seen.move * moves_next, later)
            if (seen := enemy.profile)
            else between(kind, pace, enemy.kind, 1, 0, later)
            if enemy.is_coming
            else between(self._settled if pace else kind, 0, enemy.kind, 0.5, 0, later)
            for enemy in self.opponents
        ]

    def _weigh(self, at: Point, pace: float) -> tuple[float, Point, float, float, float, float, Profile | None]:
        """A `Weighed` but for its facing, as if every enemy were to its front. Most of a game's time is spent here."""
        attack, covering, danger, target = 0.0, 0.0, 0.0, None
        for enemy, exchanges in zip(self.opponents, self._exchanges[pace], strict=False):
            if line := enemy.lines[at]:
                seen, there, _, _, prize, stake, share, best_other, screen_range, screen_loss, _, facing = enemy
                dealt, side, rear, taken, _ = exchanges[line[0]]
                if dealt != rear and facing is not None and (off_front := abs((line[1] - facing) % 360 - 180)) > 45:
                    dealt += ((side if off_front < 135 else rear) - dealt) * (1 if seen else _FACES_ITS_WAY)
                if not seen:
                    covering += dealt * prize
                elif dealt * prize > attack:
                    attack, target = dealt * prize, seen
                taken *= stake
                danger += taken * share
                if taken and dist(at, there) < screen_range:
                    danger += (taken - screen_loss) * _NEAREST
                if taken > best_other:
                    danger += (taken - best_other) * (1 - share) * _PICKED_ON
        if self.unit.hidden and not pace:
            danger *= _UNSEEN_UNTIL_IT_FIRES if target or covering else _UNSEEN
        attack, errand = attack + covering, self.errand.score(at) if self.errand else 0
        return attack - self._cost_of(danger) + errand, at, pace, attack, danger, errand, target

    def _cost_of(self, danger: float) -> float:
        """However many enemies fire at it, it can be lost only once."""
        most = 2 * self._worth
        return self._caution * (most * (1 - exp(-danger / most)) if danger > 0 else max(danger, -_SCREENING))

    def _faced(self, place: Weighed) -> Weighed:
        """With the facing that shows its flank to the least danger, and the cost of standing on top of another unit."""
        flanks = [
            (line[1], more * enemy.stake * (enemy.share + (1 - enemy.share) * _PICKED_ON))
            for enemy, exchanges in zip(self.opponents, self._exchanges[place.pace], strict=True)
            if (line := enemy.lines[place.at]) and (more := exchanges[line[0]][4])
        ]
        facing, exposed = _best_facing(flanks) if flanks else (self._towards_the_enemy(place), 0)
        exposed *= _UNSEEN_UNTIL_IT_FIRES if self.unit.hidden and not place.pace else 1
        danger, room = place.danger + exposed, self._survey.map.spacing * 0.7
        others = (*self._friends, *self.outlook.enemies) if place.at != self.unit.at else ()
        crowding = _CROWDING * any(dist(place.at, other.at) < room for other in others)
        if radius := self._widest_blast:
            crowding += _BUNCHING * self._worth * sum(dist(place.at, one.at) <= radius for one in self._friends)
        score = place.attack - self._cost_of(danger) + place.errand - crowding
        return place._replace(score=score, danger=danger, facing=facing, on_the_flank=exposed)

    def _towards_the_enemy(self, place: Weighed) -> float:
        errand, known = self.errand, [enemy.at for enemy in self.outlook.enemies or self.remembered]
        ahead = errand.goal.at if errand and not errand.is_held else self.outlook.enemy_start
        there = place.target.at if place.target else min(known, key=lambda at: dist(at, place.at), default=ahead)
        return bearing(place.at, there) if dist(place.at, there) > self._survey.map.edge else self.unit.facing


def _best_facing(flanks: Sequence[tuple[float, float]]) -> tuple[float, float]:
    """From the direction and the danger of each enemy: the way to face, and the danger that is left on the flanks.

    >>> _best_facing([(350, 1), (50, 1), (180, 1.5)])
    (20.0, 1.5)
    """
    best = 0.0, 0.0
    for left, _ in flanks:
        in_arc = [(off, danger) for direction, danger in flanks if (off := (direction - left) % 360) <= 2 * _HALF_ARC]
        covered = sum([danger for _, danger in in_arc])
        if covered > best[1]:
            best = (left + max(in_arc)[0] / 2) % 360, covered
    return best[0], max(0, sum([danger for _, danger in flanks]) - best[1])
