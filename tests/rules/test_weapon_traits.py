"""Weapon traits. Grapple is with breaking away, and Link-fire with the attack rounds."""

import pytest

from skirmish.model.answers import Attack, Kind, Roll
from skirmish.model.attack import Result
from skirmish.model.events import ArmorStruck, DamageRolled, Tested
from skirmish.model.steps import Phase
from skirmish.model.unit import Mark
from tests.table import (
    BLUE,
    NORTH,
    NORTH_EAST,
    RED,
    Table,
    bergeist,
    columns,
    duel,
    jager,
    kobold,
    lightning,
    mercury,
    stormrider,
)

ONE_DIE, DAMAGE_ROLL = Roll(1), Roll(2)


def reloads(fight):
    return fight.blue.mounts[0].reloads


def struck(table):
    """Who was hit, and with what POW, once every damage roll has come to nothing."""
    while table.asks == DAMAGE_ROLL:
        table.damage(2)
    return [(event.target, event.power) for event in table.all(ArmorStruck)]


def crowd(attacker, *others, terrain=None):
    """A Kobold at (8, 8), and others."""
    return Table(Phase.SHOOTING, attacker, [kobold(at=(8, 8)), *others], terrain)


def test_artillery_needs_no_line_of_sight():
    assert duel(bergeist("artillery-cannon"), kobold(), terrain=columns("#", 5)).strike().hit


def test_artillery_needs_the_arc():
    assert duel(bergeist("artillery-cannon", facing=NORTH), kobold()).why_not() == "Outside Bergeist's arc."


def test_artillery_ignores_cover_but_not_range():
    assert duel(bergeist("artillery-cannon"), kobold(), distance=9, ground="&").terms().need == 17 - 4 + 1


def test_an_airburst_has_power_5_and_multi_6_for_no_ap():
    ring = [kobold(at=(x, y)) for x in (7, 8, 9) for y in (7, 8, 9) if (x, y) != (8, 8)]
    table = crowd(bergeist("artillery-cannon", at=(2, 8)), *ring).strike(0, "airburst")
    assert struck(table) == [(target, 5 + 6) for target in range(1, 8)]


def test_a_plain_shell_has_power_7_and_hits_one_target():
    assert struck(crowd(bergeist("artillery-cannon", at=(2, 8)), kobold(at=(8, 9))).strike()) == [(1, 7 + 6)]


@pytest.mark.parametrize(
    ("flying", "target_flying", "distance", "allowed"),
    [(True, False, 2, True), (True, False, 3, False), (False, False, 2, False), (True, True, 2, False)],
)
def test_bombs_fall_only_from_flight_on_ground_units_within_2(flying, target_flying, distance, allowed):
    fight = duel(stormrider("bomb-dispenser", flying=flying), lightning(flying=target_flying), distance)
    assert (fight.why_not() is None) == allowed


def test_burst_rerolls_the_bullet_die_of_a_miss_at_short_range():
    fight = duel(kobold("smg"), kobold(), distance=4).attack(white=(2, 3), bullet=2).roll(5)
    assert (fight.hit, fight.pow) == (True, 3 + 5)


def test_burst_rerolls_a_hit_that_would_not_penetrate():
    assert duel(kobold("smg"), kobold(), distance=4).attack(white=(6, 5), bullet=4).roll(5).penetrated


def test_burst_leaves_a_penetrating_hit_alone():
    assert duel(kobold("smg"), kobold(), distance=4).attack(white=(6, 5), bullet=5).asks == DAMAGE_ROLL


def test_a_burst_reroll_stands_even_if_it_is_worse():
    fight = duel(kobold("smg"), kobold(), distance=4).attack(white=(2, 4), bullet=4).roll(1)
    assert (fight.hit, fight.asks, reloads(fight)) == (False, None, 3)


def test_a_1_that_burst_rerolls_loses_no_reload():
    assert reloads(duel(kobold("smg"), kobold(), distance=4).attack(white=(1, 2), bullet=1).roll(2)) == 4


def test_burst_rerolls_the_lower_of_two_bullet_dice():
    fight = duel(kobold("smg", ap=1), kobold(), distance=4).attack(0, "ammo-burn", white=(1, 2), bullet=(5, 1)).roll(2)
    assert (fight.hit, fight.pow) == (True, 3 + 1 + 5)


@pytest.mark.parametrize(("distance", "flying", "then"), [(5, False, None), (2, True, ONE_DIE), (3, True, None)])
def test_burst_works_only_at_range_4_or_less(distance, flying, then):
    assert duel(kobold("smg"), lightning(flying=flying), distance).miss().asks == then


def test_charged_adds_a_die_to_pow_for_1_ap():
    fight = duel(kobold("charged-gun", ap=1), kobold()).attack(0, "charged", white=(4, 4), bullet=2).roll(5)
    assert (fight.pow, fight.blue.ap) == (4 + 2 + 5, 0)


def test_the_charged_die_does_not_help_to_hit():
    assert not duel(kobold("charged-gun", ap=1), kobold()).attack(0, "charged", white=(3, 4), bullet=2).hit


def test_charged_does_nothing_unless_it_is_declared():
    assert duel(kobold("charged-gun", ap=1), kobold()).strike().pow == 4 + 6


@pytest.mark.parametrize(
    ("weapon", "roll", "result"),
    [("hatchet", 9, Result.DISABLING), ("hatchet", 8, Result.KNOCKDOWN), ("blast-pike", 8, Result.DISABLING)],
)
def test_cleave_adds_to_the_damage_roll(weapon, roll, result):
    assert duel(jager(weapon), kobold(), distance=1).strike().damage(roll).last(DamageRolled).result is result


@pytest.mark.parametrize(("distance", "flying", "allowed"), [(2, False, False), (3, False, True), (1, True, True)])
def test_distance_cannot_attack_at_range_2_or_less(distance, flying, allowed):
    assert (duel(bergeist("artillery-cannon"), lightning(flying=flying), distance).why_not() is None) == allowed


def test_first_strike_may_attack_in_either_round():
    fight = duel(kobold("lance"), kobold(), distance=1, phase=Phase.SHOOTING)
    assert fight.offered(Attack) == [Attack(0, 0, 1)]
    assert Attack(0, 0, 1) in fight.on_to(Phase.MELEE).offered(Attack)


def test_first_strike_is_still_melee():
    assert duel(kobold("lance"), kobold(), distance=2, phase=Phase.SHOOTING).asks is None
    assert duel(kobold("lance"), kobold(), distance=1, ground="w", phase=Phase.SHOOTING).terms().need == 10


@pytest.mark.parametrize(("cell", "ap_left"), [((3, 8), 0), ((2, 8), 1)], ids=["moved", "turned"])
def test_heavy_costs_1_ap_if_the_unit_moved(cell, ap_left):
    fight = duel(bergeist("bazooka", ap=1), kobold(), phase=Phase.MOVEMENT).move(cell, NORTH_EAST)
    assert fight.on_to(Phase.SHOOTING).miss().blue.ap == ap_left


def test_heavy_cannot_fire_after_moving_without_ap():
    assert duel(bergeist("bazooka", marks=[Mark.MOVED]), kobold()).why_not() == "Needs 1 AP; Bergeist has none."


@pytest.mark.parametrize(("distance", "need", "power"), [(4, 11, 4), (5, 12, 3)])
def test_infight_gives_1_to_hit_and_1_power_at_short_range(distance, need, power):
    terms = duel(kobold("shotgun"), kobold(), distance).terms()
    assert (terms.need, terms.power) == (need, power)


@pytest.mark.parametrize(
    ("distance", "roll", "result"), [(4, 5, Result.KNOCKDOWN), (5, 5, Result.DAMAGED), (4, 4, Result.STUNNED)]
)
def test_kinetic_makes_damaged_a_knockdown_at_short_range(distance, roll, result):
    assert duel(bergeist("bazooka"), kobold(), distance).strike().damage(roll).last(DamageRolled).result is result


@pytest.mark.parametrize(("bullet", "left"), [(1, 1), (3, 1), (4, 2)])
def test_limited_ammo_loses_a_reload_on_1_to_3(bullet, left):
    assert reloads(duel(kobold("rocket-pack", reloads=2), kobold()).attack(white=(1, 2), bullet=bullet)) == left


def test_lock_misses_on_a_bullet_die_of_1_and_loses_a_reload():
    fight = duel(lightning("missile-pack"), kobold()).attack(bullet=1)
    assert (fight.hit, reloads(fight)) == (False, 1)


@pytest.mark.parametrize(("dodge", "hit"), [((2, 4), False), ((3, 4), True)])
def test_lock_hits_on_2_or_more_unless_the_target_passes_a_maneuver_test(dodge, hit):
    assert duel(lightning("missile-pack"), kobold()).attack(bullet=2).roll(*dodge).hit == hit


def test_lock_takes_no_to_hit_modifiers():
    fight = duel(lightning("missile-pack", counters=2, combat=1), kobold(), distance=21, ground="&")
    assert fight.terms().hit_modifiers == ()
    assert fight.attack(bullet=2).roll(3, 4).hit


def test_lock_goes_by_the_highest_bullet_die():
    fight = duel(lightning("missile-pack", ap=1), kobold()).attack(0, "ammo-burn", bullet=(1, 4)).roll(3, 4)
    assert fight.pow == 4 + 1 + 4


def test_a_crippled_target_adds_1_to_its_dodge():
    assert duel(lightning("missile-pack"), kobold(counters=3)).attack(bullet=2).roll(2, 4).hit


def test_1_ap_rerolls_a_failed_dodge_once():
    def dodging():
        return duel(lightning("missile-pack"), kobold(ap=2)).attack(bullet=2).roll(6, 5)

    assert not dodging().reroll(1, 2).hit
    assert dodging().decline().hit
    failed = dodging().reroll(5, 4)
    assert (failed.hit, failed.red.ap) == (True, 1)


def test_the_dice_of_a_failed_dodge_are_the_white_dice_for_rapid():
    assert duel(lightning("missile-pack"), kobold()).attack(bullet=2).roll(4, 4).roll(5).pow == 4 + 2 + 5


def test_only_the_rerolled_dodge_counts_for_rapid():
    assert duel(lightning("missile-pack"), kobold(ap=1)).attack(bullet=2).roll(4, 4).reroll(4, 5).pow == 4 + 2


def test_multi_hits_up_to_x_enemies_next_to_the_target_lowest_id_first_with_the_same_pow():
    others = [kobold(at=cell) for cell in ((10, 8), (9, 9), (9, 8), (8, 7), (7, 8))]
    table = crowd(jager("gatling", at=(2, 8)), *others).attack(white=(5, 5), bullet=6).roll(2)
    assert struck(table) == [(1, 13), (3, 13), (4, 13), (5, 13)]


def test_multi_needs_a_hit_and_a_bullet_die_of_6():
    def shot(white, bullet):
        return struck(crowd(jager("gatling", at=(2, 8)), kobold(at=(8, 9))).attack(white=white, bullet=bullet))

    assert shot((6, 5), 5) == [(1, 10)]
    assert shot((1, 2), 6) == []


def test_multi_spares_friends():
    assert struck(crowd([jager("gatling", at=(2, 8)), kobold(at=(8, 9))]).strike()) == [(2, 11)]


def test_multi_spares_enemies_outside_the_arc():
    table = crowd(jager("gatling", at=(2, 8), facing=NORTH_EAST), kobold(at=(8, 9)), kobold(at=(8, 7)))
    assert struck(table.strike()) == [(1, 11), (3, 11)]


def test_multi_spares_enemies_out_of_sight():
    assert struck(crowd(jager("gatling", at=(2, 8)), kobold(at=(9, 8)), terrain=columns("&", 8)).strike()) == [(1, 11)]


def test_under_multi_each_enemy_defends_and_is_damaged_on_its_own():
    table = crowd(jager("gatling", at=(2, 8)), bergeist(at=(8, 9), ap=1), lightning(at=(8, 7)))
    table.strike().damage(2).block(1).damage(7)
    assert [unit.counters for unit in table.state.squad(RED)] == [0, 0, 1]


def test_those_next_to_the_target_of_a_lock_do_not_dodge():
    table = crowd(mercury("multi-missile", at=(2, 8)), kobold(at=(8, 9))).attack(bullet=6).roll(6, 5)
    assert struck(table) == [(1, 9), (2, 9)]
    assert len(table.all(Tested)) == 1


@pytest.mark.parametrize(
    ("guard", "against"), [("chaff", ["gun"]), ("buckler", ["baton"]), ("particle-shield", ["gun", "baton"])]
)
def test_parry_r_works_against_shooting_and_m_against_melee(guard, against):
    def offered(weapon):
        return duel(kobold(weapon), kobold(guard, ap=1), distance=1).strike().asks == (RED, Kind.PARRY)

    assert [weapon for weapon in ("gun", "baton") if offered(weapon)] == against


@pytest.mark.parametrize(("dice", "parried"), [((4, 4), True), ((3, 4), False)])
def test_of_two_parry_weapons_the_easier_counts(dice, parried):
    fight = duel(kobold("gun"), kobold("assault-shield", "chaff", ap=1)).strike().parry(*dice)
    assert fight.last(Tested).passed == parried


@pytest.mark.parametrize(("bullet", "through"), [(1, False), (2, True)])
def test_pierce_counts_against_armor(bullet, through):
    assert duel(mercury("particle-rifle"), bergeist()).attack(white=(6, 5), bullet=bullet).penetrated == through


def test_pierce_does_not_count_against_a_block():
    assert duel(mercury("particle-rifle"), bergeist(ap=1)).attack(white=(6, 5), bullet=5).block(1).asks is None


def test_precise_gives_2_to_hit_for_1_ap():
    fight = duel(lightning("rail-rifle", ap=1), kobold())
    assert (fight.terms().need, fight.terms(0, "precise").need) == (10, 8)
    assert fight.miss(0, "precise").blue.ap == 0


def test_rapid_adds_a_die_to_pow_on_a_white_double():
    assert duel(kobold("heavy-mg"), kobold()).attack(white=(4, 4), bullet=2).roll(6).pow == 5 + 2 + 6
    assert duel(kobold("heavy-mg"), kobold()).attack(white=(6, 2), bullet=2).pow == 5 + 2


def test_a_double_does_nothing_without_rapid():
    assert duel(kobold("gun"), kobold()).attack(white=(4, 4), bullet=2).pow == 4 + 2


def test_the_rapid_die_comes_before_a_burst_reroll_and_may_make_it_needless():
    fight = duel(kobold("heavy-mg"), kobold(), distance=4).attack(white=(4, 4), bullet=2).roll(1)
    assert (fight.pow, fight.asks) == (8, DAMAGE_ROLL)


def test_the_rapid_die_is_kept_through_a_burst_reroll():
    assert duel(kobold("heavy-mg"), kobold(), distance=4).attack(white=(3, 3), bullet=1).roll(2).roll(4).pow == 11


@pytest.mark.parametrize("bullet", [1, 2, 6])
def test_single_use_loses_one_reload_on_every_attack(bullet):
    assert reloads(duel(jager("blast-pike"), kobold(), distance=1).attack(white=(1, 2), bullet=bullet)) == 2


def test_a_particle_shield_makes_no_attack():
    fight = duel(mercury("particle-shield"), kobold(), distance=1, phase=Phase.MELEE)
    assert fight.asks == (BLUE, Kind.MELEE)
    assert fight.why_not("particle-shield") == "The Particle Shield cannot attack."
