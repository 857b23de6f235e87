"""The list of units beside the map, as full as there is room for."""

from itertools import zip_longest

from attrs import evolve
from rich.cells import set_cell_size

from skirmish.model.content import Rules
from skirmish.model.state import SIDES
from skirmish.model.unit import Mount, Unit
from skirmish.rules import stats
from skirmish.ui.battle import names
from skirmish.ui.battle.scene import Scene
from skirmish.ui.text import Line, fit, indented, spread, width_of, wrap

ROOMY = 38
MOST_PIPS = 6


def draw_roster(rules: Rules, scene: Scene, width: int, height: int) -> list[Line]:
    state = scene.actual or scene.state
    scene = evolve(scene, state=state)
    squads = [[unit for unit in state.units if unit.side == side] for side in SIDES]
    for draw in (_full, _armed, _short) if width >= ROOMY else (_short,):
        if sum(map(len, squads)) <= height:
            own, enemy = ([line for unit in squad for line in draw(rules, scene, unit, width)] for squad in squads)
            if len(own) + len(enemy) <= height:
                return [*own, *[[]][: height - len(own) - len(enemy) - 1], *enemy]
    squads = [[unit for unit in squad if unit.in_play] for squad in squads]
    if max(map(len, squads)) > height:
        return _squadrons(rules, scene, width)[: max(0, height)]
    half = (width - 1) // 2
    own, enemy = ([_tiny(rules, scene, unit, half) for unit in squad] for squad in squads)
    return [[*fit(a or [], width - half), *(b or [])] for a, b in zip_longest(own, enemy)]


def _squadrons(rules: Rules, scene: Scene, width: int) -> list[Line]:
    """With too many units to list: each side's strength, the target, and the squadron in hand."""
    state, lines = scene.state, []
    for side in SIDES:
        squad = [unit for unit in state.units if unit.side == side]
        strength = f"{sum(unit.in_play for unit in squad)} of {len(squad)} left"
        lines.append(spread([names.side_name(state, side)], [(strength, "faint")], width))
    chosen = [state.units[unit] for unit in (scene.target, scene.selected) if unit is not None]
    mates = [u for u in state.units for c in chosen[-1:] if (u.side, u.squadron) == (c.side, c.squadron)]
    return lines + [line for unit in dict.fromkeys(chosen[:-1] + mates) for line in _short(rules, scene, unit, width)]


def pips(rules: Rules, unit: Unit) -> Line:
    structure = rules.machines[unit.machine].structure
    left = structure - unit.counters
    if structure > MOST_PIPS:
        return [(f"{left}/{structure}", "good" if 2 * left > structure else "warning")]
    return [("■" * left, "good" if 2 * left > structure else "warning"), ("□" * unit.counters, "bad")]


def weapon_label(rules: Rules, mount: Mount) -> Line:
    name = rules.weapons[mount.weapon].name
    if mount.reloads is None:
        return [(name, "faint")]
    return [(name, "faint"), (" " + "•" * mount.reloads, "dusk") if mount.reloads else (" empty", "bad")]


def _badge(scene: Scene, unit: Unit) -> Line:
    if not unit.active:
        return [(names.letter(scene.state, unit) + " ", "gone" if unit.loss else names.side_role(unit.side))]
    text, role = names.chip(scene.state, unit)
    return [
        (text, role + (" targeted" if unit.id == scene.target else " selected" if unit.id == scene.selected else ""))
    ]


def _gauges(rules: Rules, unit: Unit, labelled: bool) -> Line:
    if not unit.in_play:
        return []
    ap = f" {unit.ap} AP" if labelled else f" {unit.ap}"
    return [*pips(rules, unit), (ap, "title") if unit.ap else (" ·".ljust(len(ap)), "frame")]


def _short(rules: Rules, scene: Scene, unit: Unit, width: int) -> list[Line]:
    machine, own = rules.machines[unit.machine].name, unit.side == names.PLAYER
    first, second = (unit.name, machine) if own else (machine, unit.name)
    troubles = ["has ★"] * (scene.state.carrier == unit.id) + names.conditions(rules, unit)
    gone = not _gauges(rules, unit, labelled=False)
    line = [*_badge(scene, unit), (f" {first} ", "gone" if gone else names.side_role(unit.side))]
    if not unit.asset and (width >= ROOMY or (own and not troubles)):
        line.append((f"{second} " if troubles else second, "gone" if gone else "faint"))
    if troubles:
        line.append(
            (troubles[0], "gone" if gone else "faint" if troubles[0] in ("flying", "reserve", "unseen") else "warning")
        )
    return [spread(line, _gauges(rules, unit, labelled=width >= ROOMY), width)]


def _armed(rules: Rules, scene: Scene, unit: Unit, width: int) -> list[Line]:
    carried = [mount for mount in unit.mounts if unit.active and not rules.weapons[mount.weapon].built_in]
    weapons = [span for mount in carried for span in (*weapon_label(rules, mount), ("  ", "text"))]
    return _short(rules, scene, unit, width) + [indented(line, 3) for line in wrap(weapons, width - 3) if line]


def _full(rules: Rules, scene: Scene, unit: Unit, width: int) -> list[Line]:
    first, *weapons = _armed(rules, scene, unit, width)
    armor = rules.machines[unit.machine].armor
    figures = f"{unit.pilot.name}  DEF {stats.defence(rules, unit)}  Armor {armor}  Speed {stats.speed(rules, unit)}"
    return [first, indented([(figures, "faint")], 3), *weapons] if unit.active else [first]


def _tiny(rules: Rules, scene: Scene, unit: Unit, width: int) -> Line:
    troubles = [word for word in names.conditions(rules, unit) if word not in ("flying", "crippled")]
    gauges, name = _gauges(rules, unit, False), names.called(rules, scene.state, unit)[0][2:]
    short = set_cell_size(name, max(0, width - width_of(gauges) - 3))
    role = "faint" if not unit.active else "warning" if troubles else names.side_role(unit.side)
    return [*_badge(scene, unit), (f" {short}", role), *gauges]
