"""`skirmish odds`: the exact odds of one attack."""

import json
from argparse import Namespace
from typing import TYPE_CHECKING

from skirmish.cli.content import chosen_catalog
from skirmish.cli.parsing import Commands, whole_number
from skirmish.errors import SkirmishError, look_up
from skirmish.folders import command_line

if TYPE_CHECKING:
    from skirmish.catalog.catalog import Catalog
    from skirmish.model.attack import Terms
    from skirmish.model.content import Rules
    from skirmish.rules.terms import Situation

COVER = {"none": 0, "light": 1, "heavy": 2}
SHIELD = "shield"  # the class of weapon
EXAMPLE = "odds --attacker kobold --weapon heavy-mg --target lightning --range 6"


def register(commands: Commands) -> None:
    about = "The exact odds of one attack. Pilots are rookies, on the ground, unless a flag says otherwise."
    example = f"For example: {command_line(*EXAMPLE.split())}"
    parser = commands.add_parser("odds", help="exact odds of one attack", description=about, advice=example)
    add = parser.add_argument
    add("--attacker", required=True, metavar="ID", help="a machine")
    add("--weapon", required=True, metavar="ID", help="a weapon, or unarmed")
    add("--target", required=True, metavar="ID", help="a machine")
    add(
        "--range",
        required=True,
        type=whole_number(1, 999),
        metavar="N",
        help="counting the 2 for a difference in height",
    )
    add("--cover", choices=COVER, type=str.lower, default="none", help="the target's")
    add("--combat", type=whole_number(0, 20), metavar="N", help="the attacker's Combat")
    add("--piloting", type=whole_number(0, 20), metavar="N", help="the target's Piloting")
    add("--burn", dest="options", action="append_const", const="ammo-burn", help="burn a Reload")
    add("--precise", dest="options", action="append_const", const="precise", help="use Precise")
    add("--option", dest="options", action="append", metavar="ID", help="use any optional trait, such as airburst")
    add("--charging", action="store_true", help="the attacker has charged the target")
    add("--block", action="store_true", help="the target blocks whenever that could work")
    add("--shield", action="store_true", help="the target carries a shield")
    add("--flying", action="store_true", help="the attacker is in flight")
    add("--target-flying", action="store_true", help="the target is in flight")
    add("--classic", action="store_true", help="under the rules as printed")
    add("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    from skirmish.rules.odds import BLOCKING, attack_odds
    from skirmish.rules.terms import assess

    catalog = chosen_catalog(options)
    rules = catalog.rules(classic=options.classic)
    situation = _situation(catalog, options)
    terms = assess(rules, situation)
    if terms.refusal:
        raise SkirmishError(f"That attack cannot be made. {terms.refusal}")
    odds = attack_odds(terms, BLOCKING)
    chances = {name: getattr(odds, name) for name in ("hit", "penetrate", "damage", "disable")}
    if options.json:
        exact = {name: str(chance) for name, chance in chances.items()}
        print(json.dumps({name: float(chance) for name, chance in chances.items()} | {"exact": exact}))
    else:
        print(_in_words(rules, situation, terms))
        print(*(f"{name.capitalize():<10}{float(chance):7.1%}  {chance}" for name, chance in chances.items()), sep="\n")


def _situation(catalog: "Catalog", options: Namespace) -> "Situation":
    from attrs import evolve

    from skirmish.rules.sight import height_gap
    from skirmish.rules.stats import Fighter
    from skirmish.rules.terms import Situation

    attacker, target = (look_up("machine", name, catalog.machines) for name in (options.attacker, options.target))
    weapon = look_up("weapon", options.weapon, catalog.weapons)
    optional = {name: trait for name, trait in catalog.traits.items() if trait.option is not None}
    for machine, flying in ((attacker, options.flying), (target, options.target_flying)):
        if flying and machine.flight is None:
            raise SkirmishError(f"A {machine.name} cannot fly.")
    gap = height_gap(options.flying, options.target_flying)
    if options.range <= gap:
        raise SkirmishError(f"Between a flyer and the ground, the range is {gap + 1} or more.")
    rookie = next(iter(catalog.pilots.values()))
    shields = tuple(w.id for w in catalog.weapons.values() if SHIELD in w.classes and options.shield)[:1]
    gunner = rookie if options.combat is None else evolve(rookie, combat=options.combat)
    pilot = rookie if options.piloting is None else evolve(rookie, piloting=options.piloting)
    return Situation(
        attacker=Fighter(attacker.id, gunner, (weapon.id,), options.flying, crippled=False),
        weapon=weapon.id,
        target=Fighter(target.id, pilot, shields, options.target_flying, crippled=False),
        distance=options.range - gap,
        cover=0 if options.target_flying else COVER[options.cover],
        options=tuple(dict.fromkeys(look_up("option", name, optional).id for name in options.options or ())),
        moved=options.charging,
        charging=options.charging,
        target_ap=int(options.block),
    )


def _in_words(rules: "Rules", situation: "Situation", terms: "Terms") -> str:
    attacker, target = (rules.machines[who.machine] for who in (situation.attacker, situation.target))
    weapon = rules.weapons[situation.weapon]
    lines = [f"{attacker.name}, {weapon.name} at {target.name}, range {situation.range}"]
    if weapon.id not in attacker.mounts and not weapon.built_in:
        lines.append(f"(In a battle a {attacker.name} cannot mount this weapon.)")
    lines += [f"  {modifier.label:<28}{modifier.amount:+}" for modifier in terms.hit_modifiers]
    if terms.aim.dodge_below is None:
        lines.append(f"  Against DEF {terms.defence}, {2 + terms.aim.bullet_dice}d6 needs {terms.need} or more")
    else:
        lines.append(f"  No to-hit roll: the target dodges on 2d6 under {terms.aim.dodge_below}")
    lines.append(f"  POW {terms.power} + the Bullet die, against Armor {terms.impact.armor}")
    if situation.target_ap and terms.impact.block_bonus is None:
        lines.append("  The target cannot block, so --block changes nothing")
    elif situation.target_ap:
        bonus = f" {terms.impact.block_bonus:+}" if terms.impact.block_bonus else ""
        lines.append(f"  The target's block (Armor + d3{bonus}) is counted in Damage and Disable")
    if terms.specials:
        lines.append(f"  With {', '.join(terms.specials)}")
    return "\n".join(lines)
