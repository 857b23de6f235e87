from collections import Counter

from attrs import evolve

from skirmish.model import events
from skirmish.model.answers import Advance, Attack, Charge, GivePoint, Kind, Pass, React
from skirmish.model.events import Change, Trial
from skirmish.model.steps import Gait, Phase
from skirmish.play.match import Match
from skirmish.rules import scoring, sight
from tests.battles import bot, decisions, record
from tests.table import BLUE, EAST, RED, Table, bergeist, duel, jager, kobold, lightning, stormrider


def choice(table):
    return bot("veteran")(table.rules, table.state, table.pending)


def test_its_choice_does_not_depend_on_the_dice_to_come():
    match = Match(record(4))
    asked = 0
    for decision in decisions(match):
        other_dice = Match(evolve(match.record, seed=999, dice_rolled=12345))
        veteran = bot("veteran", seed=999)
        assert veteran(other_dice.rules, other_dice.state, other_dice.pending) == bot("veteran")(
            match.rules, match.state, decision
        )
        asked += 1
    assert asked > 50


def test_over_a_few_battles_it_uses_every_kind_of_action():
    seen = Counter()
    for seed in range(1, 7):
        match = Match(record(seed, size="standard" if seed == 1 else "lunch"))
        match.play_out([bot("veteran")] * 2)
        for event in match.record.log:
            match event:
                case events.Moved():
                    seen[event.journey.gait] += 1
                case events.Changed():
                    seen[event.change] += 1
                case events.Tested():
                    seen[event.trial] += 1
                case events.AttackDeclared():
                    seen.update(event.options)
    wanted = {Gait.WALK, Gait.RUN, Gait.CHARGE, Gait.ADVANCE, Gait.RETREAT, Trial.BLOCK, "ammo-burn", "precise"}
    assert wanted | {Change.TOOK_OFF, Change.LANDED, Change.DUG_IN, Change.REROLLED} <= set(seen)


def test_it_beats_each_baseline_from_both_ends():
    for baseline in ("random", "rusher", "camper"):
        for side in (BLUE, RED):
            bots = [bot(baseline)] * 2
            bots[side] = bot("veteran")
            assert Match(record(2, mirror=True)).play_out(bots).winner == side


def test_it_turns_to_face_an_enemy_behind_it():
    table = Table(Phase.MOVEMENT, kobold("heavy-mg", at=(12, 8), facing=EAST), kobold("smg", at=(4, 8)))
    move = choice(table.no_charges())
    assert sight.in_arc(move.cell, move.facing, table.red.cell)


def test_it_takes_the_centre_when_that_scores_and_lands_to_do_so():
    table = Table(Phase.MOVEMENT, lightning("rail-rifle", at=(8, 8), flying=True), kobold("smg", at=(25, 0)), turn=6)
    move = choice(table)
    assert move.cell in scoring.ground_to_hold(table.rules, table.state)
    assert not move.flying


def test_it_prefers_cover_to_the_open():
    table = Table(
        Phase.MOVEMENT, kobold("heavy-mg", at=(11, 8)), kobold("heavy-mg", at=(22, 8)), {(12, 9): "w"}, turn=3
    )
    assert choice(table).cell == (12, 9)


def test_it_charges_with_a_machine_that_has_only_a_blade():
    table = Table(Phase.MOVEMENT, jager("hatchet", at=(6, 8)), stormrider("rail-rifle", at=(12, 8)), turn=3)
    assert isinstance(choice(table), Charge)


def test_it_shoots_the_enemy_that_one_more_counter_will_finish():
    foes = [kobold("smg", at=(8, 7)), kobold("smg", at=(8, 9), counters=3)]
    assert choice(Table(Phase.SHOOTING, kobold("heavy-mg", at=(2, 8)), foes)).target == 2


def test_it_keeps_its_free_attack_for_a_better_blow_in_melee():
    assert choice(duel(bergeist("smg", "hatchet"), bergeist("smg"), distance=1)) == Pass()


def test_it_spends_ap_on_its_shot_in_the_last_turn():
    attack = choice(duel(stormrider("particle-rifle", ap=2), kobold(), distance=10, turn=6))
    assert isinstance(attack, Attack)
    assert set(attack.options) == {"ammo-burn", "precise"}


def test_it_blocks_rather_than_parries_with_its_only_ap():
    fight = duel(kobold("gun"), kobold("assault-shield", ap=1)).attack(white=(6, 5), bullet=5)
    assert fight.asks == (RED, Kind.PARRY)
    assert choice(fight) == Pass()
    assert choice(fight.decline()) == React()


def test_it_advances_into_the_centre_before_it_scores():
    table = Table(Phase.RESOLUTION, kobold("smg", at=(8, 8), ap=1), kobold("smg", at=(24, 8)), turn=3)
    assert choice(table) == Advance(0)


def test_it_gives_ap_to_the_unit_that_can_use_it():
    squad = [lightning(at=(0, 0)), stormrider("particle-rifle", at=(10, 8))]
    table = Table(Phase.TACTICAL, squad, kobold("heavy-mg", at=(18, 8)), turn=3).roll(1, 1)
    assert choice(table) == GivePoint(1)
