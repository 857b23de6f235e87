"""One attack: declare, roll, parry, penetrate, block and ammunition. The test gun needs 10 against a Kobold."""

import pytest

from skirmish.model.answers import Kind, Roll
from skirmish.model.events import DamageRolled, Tested
from skirmish.model.steps import Phase
from tests.rules.printed import TERRAIN
from tests.table import EAST, RED, SOUTH, Table, bergeist, duel, jager, kobold, lightning, stormrider

DAMAGE_ROLL = Roll(2)


def test_the_worked_example():
    fight = duel(stormrider("particle-rifle"), kobold(piloting=2), distance=6)
    assert (fight.terms().defence, fight.terms().need) == (16, 9)
    fight.attack(white=(4, 2), bullet=6).damage(7)
    assert (fight.hit, fight.pow, fight.red.counters) == (True, 12, 1)


@pytest.mark.parametrize("die", range(1, 7))
def test_in_the_worked_example_a_block_takes_a_shield_and_a_5_or_6(die):
    def shot_at(*weapons):
        return duel(stormrider("particle-rifle"), kobold(*weapons, piloting=2, ap=1)).attack(white=(4, 2), bullet=6)

    assert shot_at().asks == DAMAGE_ROLL
    assert shot_at("assault-shield").decline().block(die).last(Tested).passed == (die >= 5)


@pytest.mark.parametrize(("bullet", "hit"), [(2, False), (3, True)])
def test_an_attack_hits_when_the_three_dice_and_atk_reach_def(bullet, hit):
    assert duel(kobold("gun"), kobold()).attack(white=(3, 4), bullet=bullet).hit == hit


def test_atk_is_combat_plus_accuracy():
    assert duel(kobold("bazooka", combat=5), kobold()).terms().need == 17 - (5 + 2)


@pytest.mark.parametrize(("distance", "penalty"), [(8, 0), (9, 1), (12, 1), (13, 2), (20, 2), (21, 4)])
def test_long_range_gives_one_penalty(distance, penalty):
    assert duel(kobold("gun"), kobold(), distance).terms().need == 10 + penalty


@pytest.mark.parametrize(("distance", "penalty"), [(6, 0), (7, 1)])
def test_the_range_penalty_counts_height(distance, penalty):
    assert duel(lightning("gun", flying=True), kobold(), distance).terms().need == 10 + penalty


@pytest.mark.parametrize("glyph", [glyph for glyph, (going, *_) in TERRAIN.items() if going])
def test_light_cover_is_minus_1_and_heavy_minus_2(glyph):
    assert duel(kobold("gun"), kobold(), ground=glyph).terms().need == 10 + TERRAIN[glyph][1]


def test_cover_comes_only_from_the_targets_own_cell():
    assert duel(kobold("gun"), kobold(), terrain={(2, 8): "w", (7, 8): "%"}).terms().need == 10


def test_cover_does_not_count_in_melee():
    assert duel(kobold("baton"), kobold(), distance=1, ground="w").terms().need == 11


def test_a_flyer_gets_no_cover():
    assert duel(lightning("gun", flying=True), lightning(flying=True), ground="&").terms().need == 19 - 7


def test_an_engaged_attacker_takes_minus_2_against_anyone_else():
    table = Table(Phase.SHOOTING, kobold("gun", at=(2, 8)), [kobold(at=cell) for cell in ((4, 7), (4, 9), (5, 8))])
    assert [table.terms(on=target).need for target in (1, 2, 3)] == [10, 10, 12]


def test_engagement_goes_by_the_facing_after_a_pivot():
    table = Table(Phase.SHOOTING, kobold("gun", at=(2, 8), facing=SOUTH, ap=1), [kobold(at=(8, 8)), kobold(at=(2, 9))])
    assert table.terms(pivot=EAST).need == 10


@pytest.mark.parametrize(("counters", "need"), [(2, 10), (3, 11)])
def test_a_crippled_attacker_takes_minus_1(counters, need):
    assert duel(kobold("gun", counters=counters), kobold()).terms().need == need


def test_the_modifiers_add_up_and_each_has_its_label():
    table = Table(
        Phase.SHOOTING, kobold("gun", at=(2, 8), counters=3), [kobold(at=(15, 8)), kobold(at=(3, 8))], {(15, 8): "%"}
    )
    assert table.terms().need == 16
    assert {(modifier.label, modifier.amount) for modifier in table.terms().hit_modifiers} == {
        ("Combat 3 + accuracy 4", 7),
        ("Range over 12", -2),
        ("Light cover", -1),
        ("Engaged", -2),
        ("Crippled", -1),
    }


def test_ammo_burn_costs_1_ap_and_1_reload():
    burner = duel(kobold("gun", ap=1), kobold()).attack("gun", "ammo-burn").blue
    assert (burner.ap, burner.mounts[0].reloads) == (0, 2)


def test_with_ammo_burn_both_bullet_dice_count_to_hit_and_the_higher_for_pow_with_1_more_power():
    fight = duel(kobold("gun", ap=1), kobold()).attack("gun", "ammo-burn", white=(1, 2), bullet=(4, 3))
    assert (fight.hit, fight.pow) == (True, 4 + 1 + 4)


def test_the_last_reload_may_be_burnt_and_no_more_is_lost():
    fight = duel(kobold("gun", ap=1, reloads=1), kobold()).attack("gun", "ammo-burn", white=(1, 2), bullet=(1, 1))
    assert fight.blue.mounts[0].reloads == 0


def test_ammo_burn_needs_a_weapon_with_reloads():
    fight = duel(kobold("baton", ap=1), kobold(), distance=1)
    assert fight.why_not("baton", "ammo-burn") == "Ammo burn cannot be used with the Baton."


@pytest.mark.parametrize(("dice", "then"), [((5, 6), None), ((5, 5), DAMAGE_ROLL)])
def test_for_1_ap_a_parry_of_x_or_more_cancels_the_attack(dice, then):
    fight = duel(kobold("gun"), kobold("assault-shield", ap=1)).strike().parry(*dice)
    assert (fight.asks, fight.red.ap) == (then, 0)


@pytest.mark.parametrize(("dice", "parried"), [((6, 6), True), ((5, 6), False)])
def test_a_crippled_unit_parries_at_minus_1(dice, parried):
    fight = duel(kobold("gun"), kobold("assault-shield", ap=1, counters=3)).strike().parry(*dice)
    assert fight.last(Tested).passed == parried


def test_a_parry_needs_a_parry_weapon():
    assert duel(kobold("gun"), kobold("baton", ap=1)).strike().asks == (RED, Kind.BLOCK)


def test_without_ap_there_is_no_parry_or_block():
    assert duel(kobold("gun"), kobold("assault-shield")).strike().asks == DAMAGE_ROLL


def test_a_flyer_neither_parries_nor_blocks():
    def shot_at(flying):
        return duel(kobold("smg", combat=6), stormrider("particle-shield", ap=2, flying=flying)).strike()

    assert shot_at(flying=False).asks == (RED, Kind.PARRY)
    assert shot_at(flying=True).asks == DAMAGE_ROLL


@pytest.mark.parametrize(("bullet", "then"), [(3, None), (4, DAMAGE_ROLL)])
def test_an_attack_goes_on_if_power_and_the_bullet_die_reach_armor(bullet, then):
    assert duel(kobold("gun"), kobold()).attack(white=(6, 5), bullet=bullet).asks == then


@pytest.mark.parametrize(("weapon", "power"), [("hatchet", 5 + 3), ("blast-pike", 6)])
def test_only_a_power_written_with_a_plus_adds_strength(weapon, power):
    assert duel(jager(weapon), kobold(), distance=1).strike().pow == power + 6


@pytest.mark.parametrize(("die", "then"), [(2, DAMAGE_ROLL), (3, None)])
def test_for_1_ap_a_block_cancels_the_attack_if_armor_and_a_d3_reach_pow(die, then):
    fight = duel(kobold("gun"), kobold(ap=1)).strike().block(die)
    assert (fight.pow, fight.asks, fight.red.ap) == (10, then, 0)


@pytest.mark.parametrize("shield", ["assault-shield", "particle-shield"])
def test_a_shield_adds_1_to_a_block(shield):
    assert duel(kobold("gun"), kobold(shield, ap=1)).strike().decline().block(1).asks is None


def test_two_shields_add_only_1():
    fight = duel(kobold("heavy-mg"), kobold("assault-shield", "assault-shield", ap=1)).strike().decline().block(1)
    assert (fight.pow, fight.asks) == (11, DAMAGE_ROLL)


@pytest.mark.parametrize(("die", "blocked"), [(4, False), (5, True)])
def test_a_crippled_unit_blocks_at_minus_1(die, blocked):
    assert duel(kobold("gun"), kobold(ap=1, counters=3)).strike().block(die).last(Tested).passed == blocked


def test_a_unit_may_block_after_a_failed_parry():
    fight = duel(kobold("gun"), kobold("assault-shield", ap=2)).strike().parry(1, 1).block(6)
    assert (fight.asks, fight.red.ap, fight.all(DamageRolled)) == (None, 0, [])


def test_declining_both_reactions_keeps_the_ap_and_takes_the_damage():
    fight = duel(kobold("gun"), kobold("assault-shield", ap=2)).strike().decline().decline().damage(7)
    assert (fight.red.ap, fight.red.counters) == (2, 1)


def test_no_reaction_is_offered_against_a_miss_or_a_hit_that_armor_holds():
    assert duel(kobold("gun"), kobold("assault-shield", ap=2)).miss().asks is None
    assert duel(kobold("smg"), bergeist("assault-shield", ap=2)).strike().asks is None


@pytest.mark.parametrize(
    ("white", "bullet", "left"), [((1, 2), 1, 2), ((6, 5), 1, 2), ((1, 1), 2, 3)], ids=["miss", "hit", "white ones"]
)
def test_a_bullet_die_of_1_loses_a_reload(white, bullet, left):
    assert duel(kobold("gun"), kobold()).attack(white=white, bullet=bullet).blue.mounts[0].reloads == left


@pytest.mark.parametrize(("bullets", "left"), [((1, 2), 2), ((1, 1), 1)])
def test_only_the_highest_bullet_die_can_lose_a_reload(bullets, left):
    fight = duel(kobold("gun", ap=1), kobold()).attack("gun", "ammo-burn", white=(1, 2), bullet=bullets)
    assert fight.blue.mounts[0].reloads == left


def test_a_weapon_with_no_reloads_left_is_empty_for_good():
    fight = duel(kobold("gun", reloads=1), kobold()).attack(white=(1, 2), bullet=1)
    assert fight.on_to(Phase.SHOOTING).why_not() == "The Gun is empty."


def test_a_weapon_that_takes_no_reloads_never_runs_out():
    fight = duel(kobold("baton"), kobold(), distance=1).attack(white=(1, 2), bullet=1)
    assert fight.on_to(Phase.MELEE).why_not() is None


def test_the_attack_that_ends_the_battle_still_loses_its_reload():
    fight = duel(jager("blast-pike"), kobold(), distance=1).strike().damage(10).roll(1)
    assert (fight.state.phase, fight.blue.mounts[0].reloads) == (Phase.OVER, 2)
