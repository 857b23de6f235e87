import re

import numpy as np
import pytest

import skirmish
from skirmish import Attack, CallStrike, IllegalAnswerError, Move, Pass, SkirmishError
from tests.pty_game import ROOT

GUIDE = (ROOT / "docs" / "bots.md").read_text()


class StopError(Exception):
    pass


def view_of(kind, **battle):
    def bot(view):
        if view.kind == kind:
            raise StopError(view)
        return view.advice()

    with pytest.raises(StopError) as stop:
        skirmish.fight(bot, seed=1, **battle)
    return stop.value.args[0]


def test_the_bot_in_the_guide_runs_and_beats_the_random_one(capsys):
    exec(re.search(r"```python\n(.*?)```", GUIDE, re.DOTALL).group(1), {})
    assert capsys.readouterr().out.startswith("blue")


def test_the_guide_names_everything_that_is_exported_and_every_part_of_a_view():
    parts = [
        name for kind in (skirmish.View, skirmish.UnitView, skirmish.Outcome) for name in dir(kind) if name[0] != "_"
    ]
    assert all(getattr(skirmish, name) for name in skirmish.__all__)
    assert [name for name in (*skirmish.__all__, *parts) if not re.search(rf"`{name}\b", GUIDE)] == []


def test_a_bot_that_takes_the_advice_is_the_veteran():
    assert skirmish.fight(lambda view: view.advice(), "rusher", seed=2) == skirmish.fight("veteran", "rusher", seed=2)


def test_a_view_gives_the_odds_of_legal_attacks_only():
    view = view_of("shoot")
    attack = next(answer for answer in view.answers if isinstance(answer, Attack))
    odds = view.odds(attack)
    assert 1 >= odds.hit >= odds.penetrate >= odds.damage >= view.odds(attack, blocked=True).damage
    assert attack.target in view.enemies
    with pytest.raises(IllegalAnswerError, match="not an active enemy"):
        view.odds(Attack(attack.unit, attack.weapon, attack.unit))


def test_a_view_says_why_an_answer_is_illegal():
    view = view_of("move")
    unit = next(iter(view.friends.values()))
    assert view.why_not(Move(unit.id, list(np.array(unit.cell)), 2)) is None
    assert view.why_not(Move(unit.id, (-1, 0), 2)) == "That is off the map."
    assert "cell[0]: expected a whole number" in view.why_not(Move(unit.id, (1.5, 2), 2))


@pytest.mark.parametrize("answer", [None, (6, 6), Pass, Pass()])
def test_an_illegal_answer_is_an_error_that_says_so(answer):
    with pytest.raises(IllegalAnswerError):
        skirmish.fight(lambda view: answer, seed=1)


def test_a_bot_can_aim_a_strike():
    view = view_of("strike", conditions=["bombardment"])
    assert view.why_not(CallStrike((3, 3))) is None
    assert view.why_not(CallStrike((-1, 3)))


def test_fog_hides_enemies_from_a_bot():
    view = view_of("points", conditions="fog")
    assert view.enemies == {}
    assert set(view.last_seen.values()) == {None}


@pytest.mark.parametrize(
    ("scenario", "attacking", "cells"),
    [("pitched-battle", None, 36), ("breakthrough", True, 18), ("breakthrough", False, 0), ("convoy", False, 18)],
)
def test_objective_cells_are_what_the_mission_wants_of_this_side(scenario, attacking, cells):
    view = view_of("points", scenario=scenario, attacking=attacking, deployment="distant")
    assert (len(view.objective_cells), view.attacking) == (cells, attacking)


def test_objective_cells_lead_to_the_caches_and_then_home():
    sizes = []

    def seeker(view):
        sizes.append(len(view.objective_cells))
        return view.advice()

    skirmish.fight(seeker, "camper", seed=1, scenario="recovery")
    assert sizes[0] > 40
    assert 40 in sizes


def test_a_mistyped_name_gets_a_suggestion():
    with pytest.raises(SkirmishError, match="Did you mean 'camper'"):
        skirmish.fight("veteran", "campr")
