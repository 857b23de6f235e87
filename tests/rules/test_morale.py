"""Morale: shaken, fleeing, withdrawn and rallied."""

import pytest

from skirmish.model.answers import Kind, Roll
from skirmish.model.events import Change, Moved, Tested
from skirmish.model.steps import Phase
from skirmish.model.unit import Mark, Status
from tests.table import BLUE, EAST, RED, Table, columns, duel, kobold, lightning

PASS, FAIL = (2, 3), (3, 3)  # for a crippled rookie


def just_crippled(*ahead, roll=7, **details):
    """The resolution phase, after red's last unit at (8, 8) took its third counter. `ahead` come before it."""
    red = [*ahead, kobold(at=(8, 8), counters=2, **details)]
    table = Table(Phase.SHOOTING, kobold("bazooka", at=(2, 8)), red).strike(on=len(red)).damage(roll)
    return table.on_to(Phase.RESOLUTION)


def fleeing(at, *friends, machine=kobold, enemy=(25, 17), terrain=None, **details):
    blue = [machine(at=at, marks=[Mark.FLEEING], **details), kobold(at=(20, 0)), *friends]
    return Table(Phase.MOVEMENT, blue, kobold(at=enemy), terrain).no_charges()


def test_a_unit_that_became_crippled_tests_morale_with_1_more_on_the_dice():
    assert Mark.SHAKEN not in just_crippled().roll(*PASS).red.marks
    assert Mark.SHAKEN in just_crippled().roll(*FAIL).red.marks


def test_leadership_steadies_a_pilot():
    assert Mark.SHAKEN not in just_crippled(persona=5, leadership=2).roll(*FAIL).red.marks


def test_a_unit_that_fails_retreats_at_once_for_free():
    table = just_crippled(ap=1).roll(*FAIL).decline()
    assert (table.red.cell, table.red.ap) == ((10, 8), 1)


def test_a_unit_that_is_down_is_shaken_where_it_lies():
    table = just_crippled(roll=8).roll(*FAIL)
    assert (table.red.cell, table.changes(1)) == ((8, 8), [Change.CRIPPLED, Change.SHAKEN])


def test_a_unit_tests_only_in_the_turn_that_it_became_crippled():
    assert just_crippled().roll(*PASS).on_to(Phase.RESOLUTION).asks is None


def test_a_counter_that_does_not_cripple_takes_no_test():
    assert duel(kobold("gun"), kobold()).strike().damage(7).on_to(Phase.RESOLUTION).asks is None


@pytest.mark.parametrize(("commander", "then"), [((12, 4), Kind.REROLL), ((13, 8), Kind.MANEUVER)])
def test_a_failed_test_may_be_rerolled_if_the_co_is_within_4(commander, then):
    assert just_crippled(kobold(at=commander), ap=1).roll(*FAIL).asks == (RED, then)


def test_another_friend_or_a_fallen_co_gives_no_reroll():
    table = just_crippled(kobold(at=(9, 9), status=Status.OUT), kobold(at=(9, 7)), ap=1)
    assert table.roll(*FAIL).asks == (RED, Kind.MANEUVER)


def test_the_reroll_costs_1_ap():
    table = just_crippled(ap=1).roll(*FAIL).reroll(*PASS)
    assert (table.red.ap, table.changes(1)) == (0, [Change.CRIPPLED, Change.REROLLED])
    assert just_crippled().roll(*FAIL).asks is None


def test_the_second_result_stands():
    table = just_crippled(ap=2).roll(*FAIL).reroll(*FAIL)
    assert (table.asks, table.changes(1)[-1]) == ((RED, Kind.MANEUVER), Change.SHAKEN)


def test_a_unit_is_still_shaken_when_the_next_turn_begins():
    assert Mark.SHAKEN in just_crippled().roll(*FAIL).on_to(Phase.RECOVER).red.marks


@pytest.mark.parametrize(("dice", "marks"), [((3, 3), set()), ((3, 4), {Mark.FLEEING})])
def test_a_shaken_unit_in_an_enemys_zone_tests_before_ap_is_rolled_and_flees_if_it_fails(dice, marks):
    assert duel(kobold(marks=[Mark.SHAKEN]), kobold(), distance=3, phase=Phase.TACTICAL).roll(*dice).blue.marks == marks


@pytest.mark.parametrize(("enemy", "distance"), [(kobold(), 4), (kobold(facing=EAST), 1)], ids=["far", "facing away"])
def test_a_shaken_unit_outside_every_zone_recovers_without_a_test(enemy, distance):
    table = duel(kobold(marks=[Mark.SHAKEN]), enemy, distance, phase=Phase.TACTICAL).roll(6, 6)
    assert (table.blue.marks, table.all(Tested), table.asks) == (set(), [], (BLUE, Kind.POINTS))


def test_a_fleeing_unit_moves_at_full_speed_for_its_deployment_area_and_that_is_its_move():
    table = fleeing((12, 8))
    assert table.blue.cell[0] == 8
    assert not table.destinations(by=0)


def test_each_side_flees_to_its_own_area():
    table = Table(Phase.MOVEMENT, kobold(at=(0, 0)), kobold(at=(12, 8), marks=[Mark.FLEEING]))
    assert table.red.cell[0] == 16


def test_a_fleeing_unit_takes_the_shortest_path_round_a_wall():
    table = fleeing((9, 8), terrain=columns("#", 8) | {(8, 12): "."})
    assert table.blue.cell == (8, 12)


def test_a_fleeing_unit_pays_for_the_going():
    assert fleeing((12, 8), terrain=columns("~", 9, 10, 11)).blue.cell[0] == 10


def test_a_fleeing_flyer_has_its_flight_speed():
    assert fleeing((14, 8), machine=lightning, flying=True, terrain=columns("#", 12)).blue.cell[0] == 6


def test_a_fleeing_unit_does_not_end_on_a_friend():
    corridor = columns("!", 8, 9) | {(8, 8): ".", (9, 8): "."}
    assert fleeing((12, 8), kobold(at=(8, 8)), terrain=corridor).blue.cell == (9, 8)


def test_a_fleeing_unit_stops_at_an_enemy_that_bars_the_only_way():
    corridor = columns("!", 9, 10) | {(9, 8): ".", (10, 8): "."}
    assert fleeing((12, 8), enemy=(9, 8), terrain=corridor).blue.cell == (10, 8)


def test_a_fleeing_unit_with_no_way_home_stays():
    table = fleeing((12, 8), terrain=columns("!", 8))
    assert (table.blue.active, table.all(Moved)) == (True, [])


@pytest.mark.parametrize(
    ("at", "status"), [((8, 8), Status.ACTIVE), ((7, 8), Status.WITHDRAWN), ((1, 8), Status.WITHDRAWN)]
)
def test_on_arriving_a_fleeing_unit_has_withdrawn(at, status):
    assert fleeing(at).blue.status is status


@pytest.mark.parametrize("mark", [Mark.PINNED, Mark.DOWN])
def test_a_fleeing_unit_that_was_charged_or_is_down_does_not_move(mark):
    table = Table(Phase.MOVEMENT, kobold(at=(12, 8), marks=[Mark.FLEEING, mark]), kobold(at=(25, 17)))
    assert (table.blue.cell, table.asks) == ((12, 8), (RED, Kind.MOVE))


def test_a_fleeing_unit_makes_no_attack():
    fight = duel(kobold("gun", marks=[Mark.FLEEING]), kobold())
    assert (fight.asks, fight.why_not()) == (None, "Kobold is fleeing.")


@pytest.mark.parametrize(("dice", "marks"), [((3, 3), set()), ((3, 4), {Mark.FLEEING})])
def test_a_fleeing_unit_tests_in_the_recover_phase_and_rallies_on_a_pass(dice, marks):
    table = duel(kobold(marks=[Mark.FLEEING]), kobold(), phase=Phase.RECOVER)
    assert (table.state.phase, table.asks) == (Phase.RECOVER, Roll(2))
    assert (table.roll(*dice).blue.marks, table.state.turn) == (marks, 2)
