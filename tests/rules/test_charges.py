"""Charges."""

import pytest

from skirmish.model.answers import Charge, Kind, Move
from skirmish.model.steps import Phase
from skirmish.model.unit import Mark
from tests.table import BLUE, EAST, NORTH, RED, SOUTH_EAST, WEST, Table, columns, duel, kobold, lightning


def stand_off(charger, target=None, distance=4, **setup):
    """The target has its back turned, and so has no charge of its own."""
    return duel(charger, target or kobold(facing=EAST), distance, phase=Phase.MOVEMENT, **setup)


def test_charges_come_first_one_side_and_then_the_other():
    blue, red = [kobold(at=(2, 2)), kobold(at=(2, 8))], [kobold(at=(7, 2)), kobold(at=(7, 8)), kobold(at=(7, 14))]
    table = Table(Phase.MOVEMENT, blue, red).answer(Charge(0, 2, (6, 2)))
    assert table.asks == (BLUE, Kind.CHARGE)
    assert table.decline().asks == (RED, Kind.CHARGE)
    assert table.decline().asks == (BLUE, Kind.MOVE)


@pytest.mark.parametrize(("distance", "allowed"), [(6, True), (7, False)])
def test_the_target_must_be_within_speed_plus_2(distance, allowed):
    assert bool(stand_off(kobold(), distance=distance).offered(Charge)) == allowed


def test_the_target_must_be_in_arc():
    assert not stand_off(kobold(facing=NORTH)).offered(Charge)


def test_the_target_must_be_in_sight():
    assert not stand_off(kobold(), terrain=columns("&", 4)).offered(Charge)


@pytest.mark.parametrize(("mud", "allowed"), [((3,), True), ((3, 4), False)])
def test_a_cell_next_to_the_target_must_be_reachable_with_speed_plus_2(mud, allowed):
    assert bool(stand_off(kobold(), distance=6, terrain=columns(";", *mud)).offered(Charge)) == allowed


def test_a_charge_ends_on_any_free_cell_next_to_the_target():
    table = Table(Phase.MOVEMENT, [kobold(at=(2, 8)), kobold(at=(7, 7), facing=WEST)], kobold(at=(8, 8)))
    assert {charge.cell for charge in table.offered(Charge)} == {(7, 8), (7, 9), (8, 7), (8, 9)}


def test_a_charger_must_move_to_another_cell():
    cells = {charge.cell for charge in stand_off(kobold(), distance=1).offered(Charge)}
    assert len(cells) == 7
    assert (2, 8) not in cells


def test_the_charger_moves_at_once_and_faces_its_target():
    table = stand_off(kobold()).answer(Charge(0, 1, (5, 7)))
    assert (table.blue.cell, table.blue.facing) == ((5, 7), SOUTH_EAST)


def test_the_charge_is_the_chargers_move():
    table = stand_off(kobold()).answer(Charge(0, 1, (5, 8)))
    assert table.asks == (RED, Kind.MOVE)
    assert table.decline().asks is None


def test_a_unit_that_has_been_charged_may_only_turn():
    table = stand_off(kobold(), lightning(ap=1)).answer(Charge(0, 1, (5, 8)))
    assert table.asks == (RED, Kind.MOVE)
    assert set(table.offered(Move)) == {Move(1, (6, 8), facing) for facing in range(8)}


def test_a_charger_gets_1_to_hit_and_1_power_in_melee():
    table = stand_off(kobold("baton")).answer(Charge(0, 1, (5, 8))).on_to(Phase.MELEE)
    table.attack(white=(3, 4), bullet=3)  # 10 + ATK 6 + 1 against DEF 17
    assert table.hit
    assert table.pow == 3 + 2 + 1 + 3


def test_a_charge_does_nothing_for_shooting():
    terms = stand_off(kobold("gun")).answer(Charge(0, 1, (5, 8))).on_to(Phase.SHOOTING).terms()
    assert (terms.need, terms.power) == (10, 4)


def test_a_charge_does_nothing_against_another_enemy():
    table = Table(Phase.MOVEMENT, kobold("baton", at=(2, 8)), [kobold(at=(6, 8)), kobold(at=(6, 9))])
    terms = table.answer(Charge(0, 1, (5, 8))).on_to(Phase.MELEE).terms(on=2)
    assert (terms.need, terms.power) == (11, 5)


def test_the_charge_bonus_lasts_one_turn():
    terms = stand_off(kobold("baton")).answer(Charge(0, 1, (5, 8))).on_to(Phase.MELEE).on_to(Phase.MELEE).terms()
    assert (terms.need, terms.power) == (11, 5)


@pytest.mark.parametrize(
    "charger",
    [lightning(flying=True), kobold(marks=[Mark.DOWN]), kobold(marks=[Mark.FLEEING])],
    ids=["flying", "down", "fleeing"],
)
def test_a_unit_cannot_charge_while(charger):
    assert not stand_off(charger).offered(Charge)


def test_a_flyer_cannot_be_charged():
    assert not stand_off(kobold(), lightning(flying=True)).offered(Charge)
