"""The preview of a position: where it is, what it can hit and what can hit it."""

from skirmish.model.content import COVER_NAMES, Rules
from skirmish.model.grid import distance
from skirmish.model.mission import Goal
from skirmish.model.state import MarkerKind, State
from skirmish.model.steps import Journey
from skirmish.model.unit import Unit
from skirmish.rules import forecast, hazards, objectives, preview, prize, scoring, sight, stats, travel
from skirmish.rules.ground import terrain_at
from skirmish.rules.odds import Odds
from skirmish.ui.battle import names
from skirmish.ui.battle.scene import Scene
from skirmish.ui.text import Line, Span, percent, spread

MOST_ENEMIES = 6


def journey_scene(rules: Rules, before: State, after: State, journey: Journey) -> Scene:
    start, unit = before.units[journey.unit], after.units[journey.unit]
    scene = Scene(after, actual=before, focus=unit.cell, selected=unit.id, target=journey.target)
    scene.lit = sight.field_of_fire(rules, after.board, unit)
    scene.trail = dict.fromkeys(journey.path, ("•", "path"))
    if journey.path:
        scene.marks[start.cell] = (names.letter(before, start) + " ", "friend-unit spent")
    return scene


def footing(rules: Rules, state: State, unit: Unit) -> Line:
    terrain = terrain_at(rules, state.board, unit.cell)
    cover = stats.cover(rules, state.board, unit)
    if unit.flying:
        return [("In the air, no cover", "faint")]
    return [(f"{terrain.name}, ", "faint"), (f"{COVER_NAMES[cover]} cover", "good" if cover else "faint")]


def remarks(rules: Rules, before: State, after: State, starter: Unit, journey: Journey) -> Line:
    """What else matters about a journey, as the rest of a prompt."""
    line: Line = []
    if (chance := travel.journey_chance(rules, before, starter, journey)) is not None:
        line.append((f" In an enemy zone: {percent(chance)} to get away.", "bad"))
    if scoring.holds_ground(rules, after, after.units[journey.unit]):
        line.append((" Holds the centre.", "objective"))
    unit = after.units[journey.unit]
    if (exits := objectives.exits(rules, after, unit)) is not None and exits[unit.cell[1], unit.cell[0]]:
        line.append((" It must land to leave.", "warning") if unit.flying else (" Leaves the field.", "objective"))
    if (beacons := rules.scenario.objective(Goal.BEACONS)) and not unit.flying:
        for beacon in after.marked(MarkerKind.BEACON):
            if distance(beacon.cell, unit.cell) <= beacons.radius:
                held = objectives.beacon_holder(after, beacon, beacons.radius) == unit.side
                line.append((f" {'Holds' if held else 'Contests'} a beacon.", "objective"))
    sought = (m for m in after.markers if m.kind in prize.SOUGHT and distance(m.cell, unit.cell) <= prize.SEARCH_RADIUS)
    if any(sought) and prize.can_search(unit):
        line.append((" Searches as the turn ends.", "objective"))
    if journey.path and (risk := hazards.trap_risk(rules, after)[unit.cell[1], unit.cell[0]]):
        line.append((f" A mine: {percent(risk)} to go off.", "bad"))
    return line


def exchange(rules: Rules, state: State, unit: Unit, width: int) -> list[Line]:
    """For each near enemy, the chance that each damages the other. A ~ marks one that has yet to move."""
    enemies = sorted(state.enemies(unit), key=lambda enemy: distance(enemy.cell, unit.cell))[:MOST_ENEMIES]
    lines = [spread([("Damage odds", "faint")], [("dealt", "faint"), ("  taken", "faint")], width)]
    for enemy in sorted(enemies, key=lambda enemy: enemy.id):
        dealt = _chance(preview.best_attack(rules, state, unit, enemy), 5, "good")
        taken = _chance(preview.best_reply(rules, state, enemy, unit), 7, "bad", forecast.may_still_turn(state, enemy))
        lines.append(spread([names.called(rules, state, enemy)], [dealt, taken], width))
    return lines if enemies else [[("No enemy in sight", "faint")]]


def _chance(odds: Odds | None, width: int, role: str, unsure: bool = False) -> Span:
    return ("−" if odds is None else "~" * unsure + percent(odds.damage)).rjust(width), role
