"""Moving, terrain, running and flight."""

import pytest

from skirmish.model.answers import Kind, Move, Roll
from skirmish.model.events import Change, Moved
from skirmish.model.steps import Phase
from skirmish.model.unit import Mark
from tests.rules.printed import TERRAIN
from tests.table import BLUE, EAST, HEIGHT, NORTH, RED, Table, columns, duel, kobold, lightning


def march(*squad, terrain=None):
    """The only enemy is far away."""
    return Table(Phase.MOVEMENT, squad, kobold(at=(25, 17)), terrain)


def farthest_east(table, **how):
    return max(x for x, _ in table.destinations(**how))


def test_a_unit_has_speed_movement_in_all_eight_directions():
    assert march(kobold(at=(8, 8))).destinations() == {(x, y) for x in range(4, 13) for y in range(4, 13)}


def test_a_unit_stays_on_the_board():
    assert march(kobold(at=(0, 0))).destinations() == {(x, y) for x in range(5) for y in range(5)}


@pytest.mark.parametrize("facing", range(8))
def test_a_unit_ends_in_any_facing(facing):
    mover = march(kobold(at=(2, 8))).move((6, 8), facing).blue
    assert (mover.cell, mover.facing) == ((6, 8), facing)


@pytest.mark.parametrize("glyph", [glyph for glyph, (going, *_) in TERRAIN.items() if going])
def test_a_cell_costs_its_going_to_enter(glyph):
    table = march(kobold(at=(2, 8)), terrain=columns(glyph, 3)).move((4, 8))
    assert table.last(Moved).journey.cost == TERRAIN[glyph][0] + 1


@pytest.mark.parametrize("glyph", ['"', "~"])
def test_speed_4_crosses_two_cells_of_light_forest_and_two_of_water(glyph):
    assert farthest_east(march(kobold(at=(2, 8)), terrain=columns(glyph, 3, 4, 5, 6))) == 4


def test_the_last_point_of_movement_enters_a_cell_whatever_it_costs():
    assert farthest_east(march(kobold(at=(2, 8)), terrain=columns("w", 6, 7))) == 6


def test_the_cell_that_a_unit_starts_in_costs_nothing():
    assert farthest_east(march(kobold(at=(2, 8)), terrain={(2, 8): "w"})) == 6


def test_a_move_takes_the_cheapest_path():
    journey = march(kobold(at=(2, 8)), terrain={(3, 8): "w", (3, 9): "w"}).move((4, 8)).last(Moved).journey
    assert (journey.path, journey.cost) == (((3, 7), (4, 8)), 2)


@pytest.mark.parametrize("glyph", "!_#")
def test_lava_pits_and_buildings_are_impassable(glyph):
    assert farthest_east(march(kobold(at=(2, 8)), terrain=columns(glyph, 4))) == 3


def test_a_unit_passes_through_a_friend_but_never_ends_on_one():
    corridor = columns("!", 4) | {(4, 8): "."}
    cells = march(kobold(at=(2, 8)), kobold(at=(4, 8)), terrain=corridor).destinations()
    assert (6, 8) in cells
    assert (4, 8) not in cells


def test_a_unit_does_not_pass_through_an_enemy():
    corridor = columns("!", 4) | {(4, 8): "."}
    assert farthest_east(Table(Phase.MOVEMENT, kobold(at=(2, 8)), kobold(at=(4, 8)), corridor)) == 3


def test_a_unit_cannot_step_diagonally_between_two_impassable_cells():
    slanting_wall = {(y, y): "!" for y in range(HEIGHT)}
    assert all(x < y for x, y in march(kobold(at=(7, 8)), terrain=slanting_wall).destinations())


def test_a_unit_may_step_diagonally_past_one_impassable_cell():
    assert march(kobold(at=(2, 8)), terrain={(3, 8): "!"}).move((3, 7)).last(Moved).journey.path == ((3, 7),)


def test_a_side_chooses_its_own_order_and_each_unit_moves_once():
    table = march(kobold(at=(2, 2)), kobold(at=(2, 8))).move((3, 8), by=1).decline()
    assert {move.unit for move in table.offered(Move)} == {0}
    assert table.move((3, 2)).asks is None


def test_a_side_that_passes_leaves_all_its_units_where_they_are():
    table = march(kobold(at=(2, 2)), kobold(at=(2, 8))).decline()
    assert table.asks == (RED, Kind.MOVE)
    assert table.move((24, 17), by=2).asks is None


@pytest.mark.parametrize(
    ("move", "moved"),
    [(Move(0, (3, 8), EAST), True), (Move(0, (2, 8), NORTH), False), (Move(0, (2, 8), EAST, flying=True), False)],
    ids=["a step", "a turn", "a change of mode"],
)
def test_turning_on_the_spot_and_changing_mode_are_not_moving(move, moved):
    assert (Mark.MOVED in march(lightning(at=(2, 8))).answer(move).blue.marks) == moved


def test_a_run_doubles_speed_for_1_ap():
    table = march(kobold(at=(2, 8), ap=2))
    assert farthest_east(table, run=True) == 10
    assert (table.move((10, 8), run=True).blue.cell, table.blue.ap) == ((10, 8), 1)


def test_there_is_no_run_without_ap():
    assert not march(kobold(at=(2, 8))).destinations(run=True)


def test_a_run_goes_only_beyond_walking_reach():
    table = march(kobold(at=(2, 8), ap=1))
    assert table.destinations(run=True).isdisjoint(table.destinations())


def after_a_run():
    runner = kobold("gun", "assault-shield", ap=4)
    return duel(runner, kobold("gun"), distance=14, phase=Phase.MOVEMENT).move((10, 8), run=True)


def test_a_unit_that_ran_makes_no_attack():
    table = after_a_run().on_to(Phase.SHOOTING)
    assert table.asks == (RED, Kind.SHOOT)
    assert table.why_not() == "Kobold ran this turn."


def test_a_unit_that_ran_neither_parries_nor_blocks():
    assert after_a_run().on_to(Phase.SHOOTING).strike(by=1).asks == Roll(2)


def test_a_unit_that_ran_makes_no_maneuver():
    assert after_a_run().on_to(Phase.RESOLUTION).asks is None


def test_a_unit_that_ran_fights_again_next_turn():
    assert after_a_run().on_to(Phase.SHOOTING).on_to(Phase.SHOOTING).asks == (BLUE, Kind.SHOOT)


def test_a_machine_takes_off_at_the_start_of_its_move_and_has_its_flight_speed():
    table = march(lightning(at=(2, 8)))
    assert (farthest_east(table), farthest_east(table, flying=True)) == (7, 10)
    assert table.move((10, 8), flying=True).blue.flying
    assert table.changes(0) == [Change.TOOK_OFF]


def test_a_flyer_lands_at_the_start_of_its_move_and_then_walks():
    table = march(lightning(at=(2, 8), flying=True), terrain=columns("~", 3, 4, 5))
    assert farthest_east(table) == 4
    assert not table.move((4, 8), flying=False).blue.flying
    assert table.changes(0) == [Change.LANDED]


def test_a_machine_with_no_flight_mode_stays_on_the_ground():
    assert not march(kobold(at=(2, 8))).destinations(flying=True)


def test_a_flyer_pays_1_for_every_cell_and_crosses_anything():
    barriers = columns("#", 3) | columns("w", 4, 5) | columns("!", 10) | {(3, 8): "."}
    table = Table(Phase.MOVEMENT, lightning(at=(2, 8), flying=True), kobold(at=(3, 8), facing=EAST), barriers)
    assert (3, 8) not in table.destinations(flying=True)
    assert table.move((10, 8)).last(Moved).journey.cost == 8


def test_a_flyer_cannot_land_on_impassable_ground():
    assert not march(lightning(at=(2, 8), flying=True), terrain={(2, 8): "#"}).destinations(flying=False)


def test_a_flyer_runs_at_double_its_flight_speed():
    assert farthest_east(march(lightning(at=(2, 8), ap=1)), flying=True, run=True) == 18
