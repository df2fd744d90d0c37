"""Keeping score in Combat!: figures, and the crews of guns."""

from typing import Annotated, Any, ClassVar, Self

from firelane.games.combat.fire import Fire, chances_of
from firelane.games.combat.tables import CombatTables
from firelane.games.combat.units import MOST_FIGURES, Team
from firelane.kit.conditions import ADJUSTING
from firelane.kit.inputs import Length, Whole
from firelane.kit.referee import Action, Offer, Play, Referee, Standing
from firelane.kit.referee_forms import borrowed, extended, given_of
from firelane.kit.referee_shots import AtTarget, attack_with, fire_offer, luck_of, remembered, take_aim
from firelane.kit.referee_state import Game, Piece
from firelane.kit.situation import Situation, inputs_of
from firelane.kit.units import Attack
from firelane.tables.rules import Rules
from firelane.text.distance import Distance
from firelane.text.errors import InputError
from firelane.text.words import count_of, number, spoken

_OVERRIDES = borrowed(Fire, "figures", "exposure", *ADJUSTING)


class Figures(Piece):
    listed: Team
    figures: Annotated[int, Whole("The figures that are left.", 0, MOST_FIGURES)]
    exposure: Annotated[str, Team.columns()["exposure"]]

    @classmethod
    def muster(cls, unit: Team) -> Self:
        return cls(listed=unit, figures=unit.figures, exposure=unit.exposure)

    @property
    def out(self) -> bool:
        return not self.figures

    @property
    def team(self) -> Team:
        """The roster's team as it is now."""
        return self.listed.model_copy(update={"figures": self.figures, "exposure": self.exposure})

    def losses(self) -> dict[str, int]:
        return {"figures": max(0, self.listed.figures - self.figures)}


class OpenFire(AtTarget):
    """A gun, or some of a team's figures, fire at another team."""

    repeated: ClassVar = (*AtTarget.repeated, "firers")

    range: Annotated[Length, inputs_of(Fire)["range"]]
    firers: Annotated[int, Whole("How many of the team's figures fire, one after another.", 1, MOST_FIGURES)] = 1


def fire(form: Any, play: Play[Game[Figures]]) -> None:
    """A gun fires by the row that its crew can still serve."""
    firer, target = take_aim(form, play)
    rules, team = play.rules, firer.listed if firer.out else firer.team
    most = 1 if team.is_crew(rules) else team.figures
    if form.firers > most:
        play.breach(f"{firer.name} has {count_of(most, 'weapon')} to fire, not {form.firers}.")
    if (form.figures or 0) > target.figures:
        raise InputError(f"figures: {target.name} has only {count_of(target.figures, 'figure')} left.")
    target.exposure = form.exposure or target.exposure
    served = target.team.weapon_with(target.figures, rules)

    def attack_on(figures: int) -> Attack:
        """One firer's attack, when the target has so many figures left."""
        left = target.team.model_copy(update={"figures": figures})
        given = given_of(form, _OVERRIDES) | ({"figures": min(form.figures, figures)} if form.figures else {})
        if "modifier" in given:  # the referee's amount goes on top of the team's own
            given["modifier"] = max(-1_000, min(given["modifier"] + team.modifier, 1_000))
        return attack_with(team.attacks(left, form.range, rules), None, firer, target).changed(**given)

    def after(removed: int) -> Situation | None:
        left = Team.after(target.figures, removed)
        return attack_on(left).situation if left else None

    before = target.figures
    play.will_repeat(form.firers, "removed", after)
    for _ in range(form.firers):
        attack = attack_on(target.figures)
        title = f"{firer.name} fires its {attack.weapon} at {target.name} ({Distance.read(form.range, 'yd')})"
        luck = luck_of(firer, target, {"Figures removed": lambda fired: fired.removed})
        removed = play.roll(title, attack.situation, *luck).outcome.removed
        target.figures = Team.after(target.figures, removed)
        if target.out:
            play.tell(f"{target.name} has no figures left.")
            return
    if form.firers > 1 and (lost := before - target.figures):
        play.tell(f"{target.name} loses {count_of(lost, 'figure')} in all, and has {target.figures} left.")
    if (now := target.team.weapon_with(target.figures, rules)) != served:
        fires = f"now fires as {spoken(now)}" if now else "can no longer fire"
        play.tell(f"With a crew of {target.figures}, {target.name}'s gun {fires}.")


def standing(unit: Figures, game: Game[Figures], rules: Rules) -> Standing:
    weapon = unit.team.weapon_with(unit.figures, rules)
    markers = ["wiped out" if unit.out else f"{unit.figures} of {count_of(unit.listed.figures, 'figure')}"]
    if not unit.out and unit.listed.is_crew(rules) and weapon != unit.listed.weapon:
        markers.append(f"fires as {spoken(weapon)}" if weapon else "too few to fire")
    about = (unit.listed if unit.out else unit.team).summary(rules)
    return Standing(unit.name, unit.side, about, markers, unit.activated, unit.out, unit.figures)


def offers(unit: Figures, game: Game[Figures], rules: Rules) -> list[Offer]:
    weapon, bands = unit.team.weapon_with(unit.figures, rules), rules.tables(CombatTables).bands
    if weapon is None:
        return []
    edges = {}
    for band in range(len(chances_of(weapon, rules))):
        inches = number((band + 1) * bands.table_inches)
        edges[f"{inches}in"] = f"to {inches} in ({number(bands.edge(band))} yd)"
    ask = ["exposure", *(["firers"] if unit.figures > 1 and not unit.listed.is_crew(rules) else ())]
    return [fire_offer(unit, ask, ["figures", *ADJUSTING], range=edges)]


REFEREE = Referee(
    game=Game[Figures],
    piece=Figures,
    actions={"fire": Action(extended(OpenFire, _OVERRIDES), fire)},
    standing=standing,
    offers=offers,
    as_target=lambda unit, rules: remembered(unit, "exposure"),
    can_fight=lambda unit, rules: unit.team.weapon_with(unit.figures, rules) is not None,
)
