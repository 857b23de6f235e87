"""The events tell all that happened, since the screen and replays have nothing else to go by."""

from skirmish.model.answers import ChooseGround, GivePoint, Place, TakeCover
from skirmish.model.attack import Result
from skirmish.model.events import (
    ArmorStruck,
    AttackDeclared,
    AttackRolled,
    Change,
    Changed,
    DamageRolled,
    FateDecided,
    GroundChosen,
    GroundScored,
    InitiativeRolled,
    KnockedOut,
    Moved,
    PhaseBegan,
    Placed,
    PointGiven,
    PointsRolled,
    PointsSpent,
    ReloadLost,
    RolledOff,
    Tested,
    Trial,
    TurnBegan,
)
from skirmish.model.steps import Gait, Phase
from skirmish.model.unit import Fate, Mark, Wreck
from tests.table import BLUE, EAST, RED, WEST, Table, duel, jager, kobold, lightning


def test_the_opening_of_a_battle():
    table = Table(Phase.DEPLOYMENT, kobold(), jager()).roll(5, 2)
    table.answer(ChooseGround(0, True), Place(0, (3, 8), EAST), Place(1, (22, 8), WEST))
    assert table.roll(1, 4).roll(2, 1).answer(GivePoint(1)).events == [
        RolledOff((5, 2), BLUE),
        GroundChosen(BLUE, 0, True),
        Placed(0, (3, 8), EAST),
        Placed(1, (22, 8), WEST),
        PhaseBegan(Phase.INITIATIVE),
        TurnBegan(1),
        InitiativeRolled((1, 4), (7, 8), RED),
        PhaseBegan(Phase.TACTICAL),
        PointsRolled((2, 1)),
        PointGiven(1),
    ]


def test_an_attack_that_gets_past_a_parry_and_a_block():
    fight = duel(kobold("heavy-mg"), kobold("assault-shield", ap=2)).strike().parry(4, 5).block(2).damage(7)
    assert fight.events == [
        PhaseBegan(Phase.SHOOTING),
        AttackDeclared(0, "heavy-mg", 1, (), EAST, ap=0, hit_chance=135 / 216),
        AttackRolled(0, 1, (6, 5), (6,), rerolled=None, extra_power=0, bonus=7, defence=17, hit=True),
        ArmorStruck(1, power=11, penetration=0, armor=8, through=True),
        PointsSpent(1, 1),
        Tested(1, Trial.PARRY, (4, 5), bonus=0, against=11, passed=False),
        PointsSpent(1, 1),
        Tested(1, Trial.BLOCK, (1,), bonus=8 + 1, against=11, passed=False),
        DamageRolled(0, 1, (3, 4), bonus=0, result=Result.DAMAGED, disabling_chance=6 / 36),
    ]


def test_a_burst_reroll_that_loses_a_reload():
    fight = duel(kobold("smg"), kobold(), distance=4).miss().roll(1)
    assert (fight.last(AttackRolled).rerolled, fight.events[-1]) == ((2, 1), ReloadLost(0, "smg", left=3))


def test_a_dodge_at_the_second_try():
    assert duel(lightning("missile-pack"), kobold(ap=1)).attack(bullet=2).roll(6, 5).reroll(1, 2).events[2:] == [
        Tested(1, Trial.DODGE, (6, 5), bonus=0, against=7, passed=False),
        PointsSpent(1, 1),
        Changed(1, Change.REROLLED),
        Tested(1, Trial.DODGE, (1, 2), bonus=0, against=7, passed=True),
        AttackRolled(0, 1, (), (2,), rerolled=None, extra_power=0, bonus=0, defence=None, hit=False),
    ]


def test_a_splash():
    table = Table(Phase.SHOOTING, jager("gatling", at=(2, 8)), [kobold(at=(8, 8)), kobold(at=(8, 9))])
    assert table.strike().damage(2).changes(2) == [Change.SPLASHED]


def test_a_flyer_that_is_knocked_down():
    fight = duel(jager("gun"), lightning(flying=True)).strike().damage(8)
    assert fight.last(Moved).journey.gait is Gait.FALL


def test_a_machine_wrecked_and_its_pilot_wounded():
    assert duel(kobold("gun"), kobold()).strike().damage(10).roll(3).roll(4).roll(2).events[-6:-1] == [
        KnockedOut(1, by=0, die=3, wreck=Wreck.WRECKED),
        PhaseBegan(Phase.OVER),
        Tested(1, Trial.ESCAPE, (4,), bonus=0, against=5, passed=False),
        Tested(1, Trial.FORTITUDE, (2,), bonus=0, against=3, passed=True),
        FateDecided(1, Fate.WOUNDED),
    ]


def test_a_break_away_from_a_grapple_at_the_second_try():
    table = duel(kobold(ap=1), jager("claw"), distance=3, phase=Phase.MOVEMENT).move((0, 8))
    assert table.roll(5).roll(4, 4).reroll(1, 2).events[:-1] == [
        PhaseBegan(Phase.MOVEMENT),
        Tested(0, Trial.GRIP, (5,), bonus=0, against=4, passed=True),
        Tested(0, Trial.BREAK_AWAY, (4, 4), bonus=0, against=7, passed=False),
        PointsSpent(0, 1),
        Changed(0, Change.REROLLED),
        Tested(0, Trial.BREAK_AWAY, (1, 2), bonus=0, against=7, passed=True),
    ]


def test_fleeing_rallying_and_withdrawing():
    assert duel(kobold(marks=[Mark.SHAKEN]), kobold(), distance=3, phase=Phase.TACTICAL).roll(6, 5).events == [
        PhaseBegan(Phase.TACTICAL),
        Tested(0, Trial.MORALE, (6, 5), bonus=0, against=6, passed=False),
        Changed(0, Change.FLEEING),
    ]
    runaway = kobold(marks=[Mark.FLEEING])
    assert duel(runaway, kobold(), phase=Phase.RECOVER).roll(1, 2).changes(0) == [Change.RALLIED]
    assert duel(runaway, kobold(), distance=20, phase=Phase.MOVEMENT).changes(0) == [Change.WITHDREW]


def test_taking_cover_in_the_centre_and_scoring_it():
    table = Table(Phase.RESOLUTION, kobold(at=(12, 8), ap=1), kobold(at=(25, 8)), turn=2).answer(TakeCover(0))
    assert table.on_to(Phase.RECOVER).events == [
        PhaseBegan(Phase.RESOLUTION),
        PointsSpent(0, 1),
        Changed(0, Change.DUG_IN),
        PhaseBegan(Phase.RECOVER),
        GroundScored((1, 0), BLUE, 15),
        PhaseBegan(Phase.INITIATIVE),
        TurnBegan(3),
    ]
