"""The odds: against known figures, a calculation by hand, the engine itself, and dice that are really rolled."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import count, product
from math import sqrt
from random import Random

import pytest
from attrs import asdict

from skirmish.model.answers import Decision, Kind, React, Roll
from skirmish.model.attack import Result
from skirmish.model.events import AttackDeclared, AttackRolled, DamageRolled, KnockedOut, ReloadLost
from skirmish.model.steps import AttackRound
from skirmish.play.match import die
from skirmish.rules import engine, stats
from skirmish.rules.odds import attack_odds
from skirmish.rules.terms import Situation, assess
from tests.rules.by_hand import Case, Reckoning
from tests.rules.printed import MACHINES, UNARMED, WEAPONS
from tests.table import STANDARD, bergeist, duel, jager, kobold, lightning, stormrider, unit

EVERY_REACTION = frozenset({Kind.PARRY, Kind.BLOCK, Kind.REROLL})


def odds_of(case):
    def fighter(machine, *weapons, crippled, **details):
        return stats.fighter(
            STANDARD, unit(machine, *weapons, counters=MACHINES[machine].structure * crippled, **details)
        )

    carried = ["assault-shield"] * case.shield
    situation = Situation(
        attacker=fighter(case.attacker, case.weapon, crippled=case.crippled, flying=case.flying, combat=case.combat),
        weapon=case.weapon,
        target=fighter(
            case.target, *carried, crippled=case.target_crippled, flying=case.target_flying, piloting=case.piloting
        ),
        distance=case.distance,
        cover=0 if case.target_flying else case.cover,
        options=case.options,
        charging=case.charging,
        engaged_elsewhere=case.engaged_elsewhere,
        target_ap=case.ap,
    )
    return attack_odds(assess(STANDARD, situation), frozenset(map(Kind, case.reacts)))


BLOCKS = {"ap": 1, "reacts": ("block",)}
KNOWN = [
    (Case("stormrider", "particle-rifle", "kobold", 6, piloting=2), "20/27 20/27 10/81"),
    (Case("kobold", "smg", "lightning", 3, cover=1), "1/2 35/72 35/432"),
    (Case("kobold", "heavy-mg", "stormrider", 4, options=("ammo-burn",)), "1871/1944 1871/1944 1871/11664"),
    (Case("lightning", "missile-pack", "bergeist", 15, cover=2), "35/72 5/36 5/216"),
    (Case("jager", "blast-pike", "mercury", 1, charging=True), "7/27 7/27 35/324"),
    (Case("bergeist", "bazooka", "jager", 13, shield=True, **BLOCKS), "5/54 5/54 5/1944"),
    (Case("lightning", "rail-rifle", "bergeist", 21, options=("precise",)), "3/8 47/216 47/1296"),
    (Case("kobold", "shotgun", "kobold", 2, **BLOCKS), "1/2 77/216 5/648"),
]


@pytest.mark.parametrize(("case", "figures"), KNOWN, ids=[case.weapon for case, _ in KNOWN])
def test_the_known_chances_to_hit_penetrate_and_disable(case, figures):
    expected = [Fraction(figure) for figure in figures.split()]
    for odds in (asdict(odds_of(case)), Reckoning(case).odds()):
        assert [odds["hit"], odds["penetrate"], odds["disable"]] == expected


def test_the_worked_example_is_declared_with_its_chance_of_9_or_more_on_three_dice():
    fight = duel(stormrider("particle-rifle"), kobold(piloting=2)).attack()
    assert fight.last(AttackDeclared).hit_chance == pytest.approx(160 / 216)


def some_case(weapon, random):
    printed = WEAPONS.get(weapon, UNARMED)
    melee = "melee" in printed.classes
    attacker, target = random.choices(list(MACHINES), k=2)
    flying, target_flying = (len(MACHINES[name].speed) > 1 and random.random() < 0.4 for name in (attacker, target))
    distance = 1 if melee else random.choice([3, 3, 4, 4, 5, 7, 8, 9, 12, 13, 19, 20, 21])
    if weapon == "bomb-dispenser":
        attacker, flying, target_flying, distance = "stormrider", True, False, random.choice([1, 2])
    options = ["ammo-burn"] * bool(printed.reloads) + [
        name for name in ("precise", "airburst") if name in printed.levels
    ]
    return Case(
        attacker,
        weapon,
        target,
        distance,
        cover=random.choice([0, 0, 1, 2]),
        options=tuple(option for option in options if random.random() < 0.4),
        combat=random.randint(2, 6),
        piloting=random.randint(2, 6),
        flying=flying and (target_flying or not melee),
        target_flying=target_flying,
        crippled=random.random() < 0.25,
        target_crippled=random.random() < 0.25,
        charging=random.random() < 0.4,
        engaged_elsewhere=random.random() < 0.2,
        shield=random.random() < 0.5,
        ap=random.randint(0, 3),
        reacts=tuple(reaction for reaction in ("parry", "block", "reroll") if random.random() < 0.7),
    )


@pytest.mark.parametrize("weapon", [*(name for name in WEAPONS if name != "particle-shield"), "unarmed"])
def test_the_odds_equal_a_calculation_by_hand(weapon):
    random = Random(weapon)
    for case in (some_case(weapon, random) for _ in range(20)):
        assert asdict(odds_of(case)) == Reckoning(case).odds(), case


def tally(events):
    """The names, as in Odds, of what these events show."""
    for event in events:
        match event:
            case AttackRolled(hit=True):
                yield "hit"
            case DamageRolled(result=Result.STUNNED):
                yield "stun"
            case DamageRolled(result=Result.DAMAGED | Result.KNOCKDOWN | Result.DISABLING):
                yield "damage"
            case KnockedOut():
                yield "disable"
            case ReloadLost():
                yield "lose_reload"


TALLIED = ("hit", "stun", "damage", "disable", "lose_reload")


def declared(attacker, target, distance, *options):
    """An attack that waits for its first dice, and its odds if the target takes every reaction."""
    fight = duel(attacker, target, distance)
    odds = attack_odds(fight.terms(0, *options), EVERY_REACTION)
    return fight.attack(0, *options).state, {name: getattr(odds, name) for name in TALLIED}


def still_to_answer(state):
    """What the attack waits for, or None once it is over."""
    ongoing = any(isinstance(step, AttackRound) for step in state.stack[1:])
    return engine.pending(STANDARD, state) if ongoing else None


ATTACKS = {
    "parried and blocked": (stormrider("particle-rifle", ap=1), kobold("assault-shield", ap=2), 6, "precise"),
    "rapid and burst": (kobold("heavy-mg"), bergeist(ap=1), 4),
    "a lock with ammo burn": (lightning("missile-pack", ap=1), kobold(ap=2), 10, "ammo-burn"),
    "charged at a cripple": (kobold("charged-gun", ap=1), lightning(counters=2), 5, "charged"),
    "cleave in melee": (jager("hatchet"), bergeist(ap=1), 1),
}


@pytest.mark.parametrize("name", ATTACKS)
def test_the_odds_equal_a_walk_of_the_engine_over_every_roll(name):
    @cache
    def walk(state):
        asked, chances = still_to_answer(state), Counter()
        if asked is None:
            return chances
        answers = list(product(range(1, 7), repeat=asked.dice)) if isinstance(asked, Roll) else [React()]
        for (after, shown), ways in Counter(step(state, answer) for answer in answers).items():
            for what, chance in (walk(after) + Counter(shown)).items():
                chances[what] += chance * Fraction(ways, len(answers))
        return chances

    def step(state, answer):
        after, events = engine.apply(STANDARD, state, answer)
        return after, tuple(tally(events))

    start, odds = declared(*ATTACKS[name])
    assert {what: walk(start)[what] for what in TALLIED} == odds


@pytest.mark.parametrize("name", ATTACKS)
def test_the_odds_are_the_rates_of_attacks_that_are_really_rolled(name):
    start, odds = declared(*ATTACKS[name])
    attacks, seen = 2000, Counter()
    dice = (die(list(ATTACKS).index(name), position) for position in count())
    apply = cache(engine.apply)
    for _ in range(attacks):
        state = start
        while asked := still_to_answer(state):
            answer = React() if isinstance(asked, Decision) else tuple(next(dice) for _ in range(asked.dice))
            state, events = apply(STANDARD, state, answer)
            seen.update(tally(events))
    for what, chance in odds.items():
        assert abs(seen[what] / attacks - chance) <= 4 * sqrt(chance * (1 - chance) / attacks), what


def test_a_target_that_takes_no_reaction_might_as_well_have_no_ap():
    with_ap, without = (duel(kobold("gun"), kobold("assault-shield", ap=ap)).terms() for ap in (2, 0))
    assert attack_odds(with_ap) == attack_odds(without, EVERY_REACTION) != attack_odds(with_ap, EVERY_REACTION)
