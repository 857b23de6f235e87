"""An illegal answer is refused with a reason that a player can act on."""

import pytest

from skirmish.errors import IllegalAnswerError
from skirmish.model.answers import Attack, Move, Pass, React
from skirmish.model.steps import Phase
from skirmish.model.unit import Mark, Status
from tests.table import EAST, NORTH, Table, bergeist, duel, kobold, lightning


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (Move(3, (20, 8), EAST), "That unit cannot move now."),
        (Move(99, (3, 8), EAST), "That unit cannot move now."),
        (Move(0, (3, 8), 8), "A facing is 0 to 7."),
        (Move(0, (-1, 8), EAST), "That is off the map."),
        (Move(0, (3, 8), EAST, flying=True), "A Kobold cannot fly."),
        (Move(0, (2, 10), EAST), "Lightning is there."),
        (Move(0, (4, 4), EAST), "Lava is impassable."),
        (Move(0, (9, 8), EAST, run=True), "Too far to walk, and a run takes 1 AP."),
        (Move(0, (11, 8), EAST), "Out of reach."),
        (Move(1, (3, 10), EAST, flying=False), "Cannot land here: building."),
        (Move(1, (3, 10), EAST, flying=True, run=True), "That is near enough to walk."),
        (Move(1, (12, 10), EAST, flying=True), "That takes a run."),
        (Move(2, (3, 14), EAST), "Bergeist may only turn."),
        (Attack(0, 0, 3), "Move or pass."),
    ],
)
def test_why_a_move_is_refused(answer, reason):
    blue = [kobold(at=(2, 8)), lightning(at=(2, 10), flying=True, ap=1), bergeist(at=(2, 14), marks=[Mark.PINNED])]
    assert Table(Phase.MOVEMENT, blue, kobold(at=(20, 8)), {(4, 4): "!", (2, 10): "#"}).refusal(answer) == reason


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (Attack(2, 0, 0), "That is not one of your active units."),
        (Attack(0, 0, 1), "That is not an active enemy."),
        (Attack(0, 0, 3), "That is not an active enemy."),
        (Attack(0, 0, -2), "That is not an active enemy."),
        (Attack(0, 9, 2), "Kobold has no such weapon."),
        (Attack(0, -1, 2), "Kobold has no such weapon."),
        (Attack(0, 0, 2, pivot=EAST), "A pivot needs a new facing, from 0 to 7."),
        (Attack(0, 0, 2, pivot=NORTH), "Outside Kobold's arc."),
        (Attack(0, 0, 2, ("precise", "precise")), "An option can be declared only once."),
        (Attack(0, 0, 2, ("ammo-burn", "precise")), "Needs 2 AP; Kobold has 1."),
        (Attack(0, 0, 2, ("charged",)), "Charged cannot be used with the Rail Rifle."),
        (Attack(0, 0, 2, ("nonsense",)), "'nonsense' cannot be used with the Rail Rifle."),
        (Attack(0, 1, 2), "Distance: Attacks only at range 3 or more."),
        (Attack(0, 2, 2), "Melee comes after the shooting."),
        (React(), "Attack or pass."),
    ],
)
def test_why_an_attack_is_refused(answer, reason):
    blue = [kobold("rail-rifle", "artillery-cannon", at=(2, 8), ap=1), kobold(at=(2, 9))]
    red = [kobold(at=(3, 8)), kobold(at=(5, 8), status=Status.OUT)]
    assert Table(Phase.SHOOTING, blue, red).refusal(answer) == reason


def test_a_gun_is_refused_in_the_melee_round():
    fight = duel(kobold("gun"), kobold(), distance=1, phase=Phase.MELEE)
    assert fight.refusal(fight.order("gun")) == "The shooting is over for this turn."


def test_dice_do_not_answer_a_decision_nor_a_decision_a_roll():
    fight = duel(kobold("gun"), kobold())
    assert "not a legal answer" in fight.refusal((3, 4))
    assert "takes 2 dice" in fight.attack().refusal(Pass())


def test_an_illegal_answer_raises_its_reason():
    with pytest.raises(IllegalAnswerError, match="Attack or pass"):
        duel(kobold("gun"), kobold()).answer(React())
