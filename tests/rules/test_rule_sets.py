"""Where the standard rules and the classic ones differ."""

import pytest

from skirmish.catalog.loader import built_in
from skirmish.model.answers import Decision
from skirmish.model.record import Request
from skirmish.model.steps import Phase
from skirmish.play.setup import new_record
from skirmish.rules import scoring
from tests.rules.printed import MACHINES
from tests.table import BLUE, CLASSIC, RED, STANDARD, Table, duel, kobold, lightning


def order_of_moves(rules):
    blue, red = [kobold(at=(2, y)) for y in (2, 4)], [kobold(at=(22, y)) for y in (2, 4, 6, 8)]
    table, sides = Table(Phase.MOVEMENT, blue, red, rules=rules, initiative=RED), []
    while isinstance(asked := table.pending, Decision):
        sides.append(asked.side)
        table.answer(asked.answers[0])
    return sides


def test_under_the_standard_rules_the_sides_move_one_unit_at_a_time():
    assert order_of_moves(STANDARD) == [RED, BLUE, RED, BLUE, RED, RED]


def test_under_the_classic_rules_one_side_moves_all_its_units_and_then_the_other():
    assert order_of_moves(CLASSIC) == [RED, RED, RED, RED, BLUE, BLUE]


def test_under_the_classic_rules_only_kills_score():
    table = Table(Phase.RECOVER, kobold(at=(12, 8)), kobold(at=(25, 8)), rules=CLASSIC, turn=3)
    assert scoring.points(CLASSIC, table.state) == (0, 0)
    assert scoring.ground_to_hold(CLASSIC, table.state) is None


@pytest.mark.parametrize(
    ("rules", "flying", "penalty"), [(STANDARD, False, 1), (CLASSIC, False, 0), (STANDARD, True, 0)]
)
def test_only_the_standard_rules_give_minus_1_for_shooting_from_the_ground_at_a_flyer(rules, flying, penalty):
    fight = duel(lightning("gun", flying=flying), lightning(flying=True), rules=rules)
    assert fight.terms().need == 19 - 7 + penalty


def test_under_the_classic_rules_a_unit_is_a_rookie_at_its_printed_price():
    units = new_record(built_in(), Request(seed=1, classic=True)).state.units
    assert [(unit.cost, unit.pilot.id) for unit in units] == [(MACHINES[unit.machine].rp, "rookie") for unit in units]


def test_under_the_standard_rules_machine_weapons_and_pilot_each_have_a_price():
    catalog = built_in()
    units = new_record(catalog, Request(seed=1)).state.units
    assert [unit.cost for unit in units] == [
        catalog.machines[unit.machine].price
        + unit.pilot.price
        + sum(catalog.weapons[m.weapon].price for m in unit.mounts)
        for unit in units
    ]


def test_a_battle_is_standard_and_cinematic_unless_asked_otherwise():
    rules = new_record(built_in(), Request(seed=1)).rules
    assert (rules.ruleset.id, rules.gritty) == ("standard", False)
