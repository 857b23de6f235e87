"""The order of a turn, initiative and action points."""

import pytest

from skirmish.model.answers import GivePoint, Kind, Pass, Roll
from skirmish.model.events import InitiativeRolled
from skirmish.model.steps import Phase
from skirmish.model.unit import Mark, Status
from tests.table import BLUE, RED, Table, duel, jager, kobold, lightning


def initiative_bonus(*squad):
    table = Table(Phase.INITIATIVE, squad, kobold(at=(20, 8))).roll(6, 1)
    return table.last(InitiativeRolled).bonuses[BLUE]


def test_the_side_with_initiative_acts_first_in_every_phase_and_the_phases_come_in_order():
    table = duel(kobold("gun"), kobold("gun"), distance=1, phase=Phase.INITIATIVE).roll(1, 6).roll(1, 1)
    asked = []
    while table.state.turn == 1:
        asked.append(table.asks)
        table.answer(table.pending.answers[-1])
    kinds = (Kind.POINTS, Kind.CHARGE, Kind.MOVE, Kind.SHOOT, Kind.MELEE, Kind.MANEUVER)
    assert asked == [(side, kind) for kind in kinds for side in (RED, BLUE)]
    assert (table.state.phase, table.asks) == (Phase.INITIATIVE, Roll(2))


def test_initiative_adds_command_and_the_lowest_speed():
    assert initiative_bonus(jager(at=(1, 1))) == 3 + 5
    assert initiative_bonus(jager(at=(1, 1)), kobold(at=(2, 2))) == 3 + 4


def test_speed_counts_in_the_present_mode():
    assert initiative_bonus(lightning(flying=True)) == 3 + 8


def test_command_is_the_best_persona_plus_leadership():
    assert initiative_bonus(kobold(persona=4, leadership=1), kobold(at=(2, 2), persona=4, leadership=2)) == 6 + 4


def test_persona_without_leadership_is_no_command():
    assert initiative_bonus(kobold(persona=6)) == 3 + 4


def test_command_is_at_least_3():
    assert initiative_bonus(kobold(persona=1, leadership=1)) == 3 + 4


def test_only_active_units_count_for_initiative():
    assert initiative_bonus(kobold(persona=6, leadership=3, status=Status.OUT), jager(at=(2, 2))) == 3 + 5


@pytest.mark.parametrize(("dice", "winner"), [((3, 3), RED), ((5, 3), BLUE)])
def test_the_higher_total_has_the_initiative(dice, winner):
    table = duel(kobold(), jager(), phase=Phase.INITIATIVE, initiative=1 - winner).roll(*dice)
    assert table.state.initiative == winner


def test_a_tied_initiative_is_rolled_again():
    table = duel(kobold(), jager(), phase=Phase.INITIATIVE).roll(4, 3)
    assert (table.state.phase, table.asks) == (Phase.INITIATIVE, Roll(2))


def test_each_side_hands_out_a_d6_of_ap_as_it_likes():
    table = Table(Phase.TACTICAL, [kobold(at=(2, 2)), kobold(at=(2, 3))], kobold(at=(20, 8))).roll(3, 2)
    table.answer(GivePoint(1), GivePoint(0), GivePoint(1), GivePoint(2), GivePoint(2))
    assert [unit.ap for unit in table.units] == [1, 2, 2]
    assert table.asks is None


def test_ap_goes_only_to_a_sides_own_active_units_that_are_not_fleeing():
    squad = [kobold(at=(9, 2)), kobold(at=(9, 3), marks=[Mark.FLEEING]), kobold(status=Status.OUT)]
    table = Table(Phase.TACTICAL, squad, kobold(at=(20, 8))).roll(3, 2)
    assert table.pending.answers == (GivePoint(0),)
    assert table.refusal(Pass())


def test_a_side_that_is_all_fleeing_hands_out_nothing():
    assert duel(kobold(marks=[Mark.FLEEING]), kobold(), phase=Phase.TACTICAL).roll(3, 2).asks == (RED, Kind.POINTS)


def test_ap_belongs_to_the_unit_that_got_it():
    table = Table(Phase.SHOOTING, [kobold("rail-rifle", at=(2, 8)), kobold(at=(2, 9), ap=3)], kobold(at=(8, 8)))
    assert table.why_not("rail-rifle", "precise") == "Needs 1 AP; Kobold has none."


def test_ap_lapses_at_the_end_of_the_turn():
    table = duel(kobold(ap=2), kobold(ap=1), phase=Phase.RECOVER)
    assert (table.state.turn, table.blue.ap, table.red.ap) == (2, 0, 0)


def test_a_weapon_and_the_free_attack_are_ready_again_next_turn():
    assert duel(kobold("gun"), kobold()).miss().on_to(Phase.SHOOTING).why_not() is None


@pytest.mark.parametrize(("turn", "then"), [(5, Phase.INITIATIVE), (6, Phase.OVER)])
def test_a_battle_lasts_six_turns(turn, then):
    assert duel(kobold(), kobold(), phase=Phase.RECOVER, turn=turn).state.phase is then
