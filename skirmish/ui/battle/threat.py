"""The overlay of the enemy's threat."""

import numpy as np

from skirmish.model.content import Rules
from skirmish.rules import forecast, sight
from skirmish.rules.ground import cells_of
from skirmish.ui.battle import names
from skirmish.ui.battle.scene import Scene
from skirmish.ui.text import Line

# Each shade's role, its mark without colour, and the share of the threatened cells that are safer.
SHADES = (("some-fire", "1", 0.0), ("steady-fire", "2", 0.35), ("heavy-fire", "3", 0.75))


def show_threat(rules: Rules, scene: Scene, in_colour: bool) -> Line:
    """Add the threat to the selected unit, or else to the first, to a scene. Returns the legend."""
    state = scene.state
    squad = state.squad(names.PLAYER)
    unit = next((unit for unit in squad if unit.id == scene.selected), squad[0] if squad else None)
    if unit is None or not state.enemies(unit):
        return [("No enemy is in sight.", "faint")]
    threat = forecast.threat_map(rules, state, unit)
    zones = np.any([sight.zone(rules, state.board, enemy, unit.flying) for enemy in state.enemies(unit)], axis=0)
    scene.lit = None
    threat = threat.round(1)
    fire = threat[threat > 0]
    # The shades are spread over this map's own figures, so that they always show where it is better and worse.
    levels = {
        float(np.quantile(fire, share, method="lower")): (role, digit) for role, digit, share in SHADES if fire.size
    }
    scene.washes = [(threat >= least, role) for least, (role, _) in levels.items()]
    scene.dots = None
    digits = {cell: (digit, "threat") for least, (_, digit) in levels.items() for cell in cells_of(threat >= least)}
    scene.trail = ({} if in_colour else digits) | dict.fromkeys(cells_of(zones), ("'", "tracer")) | scene.trail
    legend: Line = [("Damaging hits to expect on ", "faint"), names.called(rules, state, unit), (": ", "faint")]
    for least, (role, digit) in levels.items():
        legend += [("  " if in_colour else digit, role), (f" {least:g}+  ", "faint")]
    return [*legend, ("" if levels else "none  ", "faint"), ("'", "tracer"), (" enemy zone", "faint")]
