"""Terrain, weapons and units in words, from the content."""

from skirmish.model.content import COVER_NAMES, Rules, Terrain, Use, Weapon
from skirmish.model.grid import COMPASS
from skirmish.model.state import State
from skirmish.model.traits import TraitRef
from skirmish.model.unit import Unit
from skirmish.rules import scoring, stats
from skirmish.rules.effects import label
from skirmish.rules.rules_text import describe
from skirmish.ui.battle import names, roster
from skirmish.ui.text import Line, indented, paragraph, rule, spread, wrap

CONDITIONS = {
    "fleeing": "It runs for its own edge and makes no attack, unless it rallies.",
    "down": "It cannot move or turn until it has spent a movement phase rising.",
    "stunned": "For a turn it may move or make its free attack, not both.",
    "shaken": "If it starts the turn in an enemy's zone, it tests Morale or flees.",
    "pinned": "It was charged, and may only turn.",
    "ran": "It can do nothing else this turn.",
    "dug in": "Its cover is one grade better until it moves.",
    "crippled": "It rolls worse, and one more counter puts it out of action.",
    "flying": "No cover, parry or block. Range to the ground is 2 more.",
}


def terrain_facts(terrain: Terrain) -> str:
    facts = ["impassable" if terrain.going is None else f"costs {terrain.going} to enter"]
    facts += [f"{COVER_NAMES[terrain.cover]} cover"] * bool(terrain.cover) + ["blocks sight"] * terrain.blocks_sight
    return ", ".join(facts)


def weapon_figures(weapon: Weapon) -> str:
    if weapon.use is Use.PASSIVE:
        return "Makes no attack."
    power = f"Strength + {weapon.power}" if weapon.adds_strength else weapon.power
    reloads = "" if weapon.reloads is None else f", Reloads {weapon.reloads}"
    limit = f" At most {weapon.per_turn} a turn." if weapon.per_turn else ""
    limit += f" Up to {weapon.uses} attacks a turn." if weapon.uses > 1 else ""
    return f"{weapon.use.capitalize()}: power {power}, accuracy {weapon.accuracy}{reloads}.{limit}"


def trait_lines(rules: Rules, refs: tuple[TraitRef, ...], width: int) -> list[Line]:
    lines = []
    for ref in refs:
        trait = rules.traits[ref.id]
        lines += wrap(
            [(f"{label(trait, ref.level)}. ", "dusk"), (describe(rules, trait, ref.level), "faint")], width, 2
        )
    return lines


def unit_summary(rules: Rules, state: State, unit: Unit, width: int) -> list[Line]:
    """What fits beside the map."""
    machine = rules.machines[unit.machine]
    rank = machine.role if unit.asset else unit.pilot.name + ", commander" * unit.commander
    lines: list[Line] = [
        spread(
            [names.chip(state, unit), (f" {unit.name}" + f", {machine.name}" * (not unit.asset), "strong")], [], width
        ),
        [(rank, "faint")],
        spread(
            [("Structure ", "faint"), *roster.pips(rules, unit)], [("AP ", "faint"), (str(unit.ap), "title")], width
        ),
        _figures(DEF=stats.defence(rules, unit), Armor=machine.armor, Speed=stats.speed(rules, unit)),
    ]
    lines += [roster.weapon_label(rules, m) for m in unit.mounts if not rules.weapons[m.weapon].built_in]
    for word in names.conditions(rules, unit):
        lines += wrap([(f"{word.capitalize()}. ", "warning"), (CONDITIONS.get(word, ""), "faint")], width)
    return lines


def unit_sheet(rules: Rules, state: State, unit: Unit, width: int) -> list[Line]:
    """Everything about a unit."""
    machine, pilot = rules.machines[unit.machine], unit.pilot
    figures = _figures(Armor=machine.armor, DEF=stats.defence(rules, unit), MAN=stats.maneuver(rules, unit))
    figures += _figures(Speed=stats.speed(rules, unit), Strength=machine.strength, AP=unit.ap)
    worth = f"Costs {unit.cost} RP, so it scores {scoring.full_points(unit)} points when out of action."
    lines: list[Line] = [
        [],
        rule([names.chip(state, unit), (f" {machine.name}", "title"), (f", {machine.role.lower()}", "faint")], width),
        [("Structure ", "faint"), *roster.pips(rules, unit), ("  ", "text"), *figures],
        *paragraph(f"Facing {COMPASS[unit.facing]}. {worth}", width, "faint"),
    ]
    if machine.flight:
        modes = [
            f"{name}, Mobility {m.mobility} and Speed {m.speed}."
            for name, m in (("On foot", machine.ground), ("In flight", machine.flight))
        ]
        lines += paragraph(" ".join(modes), width, "faint")
    lines += trait_lines(rules, machine.traits + unit.traits, width)
    for word in names.conditions(rules, unit):
        lines += wrap([(f"{word.capitalize()}. ", "warning"), (CONDITIONS.get(word, ""), "text")], width, 2)
    lines += [
        [],
        rule([(unit.name, "title"), (f", {pilot.name.lower()}" + ", commander" * unit.commander, "faint")], width),
        _figures(Piloting=pilot.piloting, Combat=pilot.combat, Intelligence=pilot.intelligence, Persona=pilot.persona)
        + _figures(Fortitude=pilot.fortitude, Morale=stats.morale(rules, unit)),
        *trait_lines(rules, pilot.skills, width),
        [],
        rule([("Weapons", "title")], width),
    ]
    for mount in unit.mounts:
        weapon = rules.weapons[mount.weapon]
        name = [(weapon.name, "strong"), *roster.weapon_label(rules, mount)[1:]]
        lines += wrap([*name, (f"  {weapon_figures(weapon)}", "text")], width, 2)
        lines += [indented(line, 2) for line in trait_lines(rules, weapon.traits, width - 2)]
    return lines


def _figures(**figures: int) -> Line:
    spans = [((f"{name} ", "faint"), (f"{value}  ", "text")) for name, value in figures.items()]
    return [span for pair in spans for span in pair]
