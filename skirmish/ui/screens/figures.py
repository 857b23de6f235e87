"""The figures of a machine, a pilot and a weapon, for the force builder."""

from skirmish.model.content import Weapon
from skirmish.play import forces
from skirmish.rules import stats
from skirmish.rules.effects import label
from skirmish.ui.battle.sheets import weapon_figures
from skirmish.ui.screens.draft import Draft
from skirmish.ui.text import Line, width_of


def _figures(**figures: object) -> Line:
    return [span for name, value in figures.items() for span in ((f"{name} ", "faint"), (f"{value}  ", "text"))]


def machine_figures(draft: Draft, index: int) -> Line:
    machine = draft.machine(index)
    unit = forces.unit_from(draft.catalog, draft.limits.ruleset, draft.units[index], 0, "")
    line = _figures(Structure=machine.structure, Armor=machine.armor, DEF=stats.defence(draft.rules, unit))
    line += _figures(Strength=machine.strength, Speed=machine.ground.speed)
    return line + (_figures(Flying=machine.flight.speed) if machine.flight else [])


def pilot_figures(draft: Draft, index: int) -> Line:
    pilot = draft.pilot(index)
    skills = ", ".join(label(draft.rules.traits[ref.id], ref.level) for ref in pilot.skills)
    line = _figures(Piloting=pilot.piloting, Combat=pilot.combat, Persona=pilot.persona, Fortitude=pilot.fortitude)
    return [*line, (skills, "dusk")]


def weapon_line(draft: Draft, weapon: Weapon) -> Line:
    traits = ", ".join(label(draft.rules.traits[ref.id], ref.level) for ref in weapon.traits)
    return [(f"{weapon_figures(weapon)} ", "text"), (traits, "dusk")]


def in_rows(figures: Line, width: int) -> list[Line]:
    """Broken between figures, never between a name and its number."""
    rows: list[Line] = [[]]
    for start in range(0, len(figures), 2):
        pair = figures[start : start + 2]
        if rows[-1] and width_of(rows[-1] + pair) > width:
            rows.append([])
        rows[-1] += pair
    return rows
