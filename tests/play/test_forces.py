"""Why a force cannot launch."""

from random import Random

import pytest
from attrs import evolve

from skirmish.catalog.loader import built_in
from skirmish.errors import SkirmishError
from skirmish.model.design import Pick
from skirmish.model.record import Request
from skirmish.play import forces
from skirmish.play.mission import mission_for
from tests.battles import record

KOBOLD = Pick("kobold", ("smg",))
EARTHBOUND = evolve(
    built_in(), machines=built_in().machines | {"kobold": evolve(built_in().machines["kobold"], tags=("ground-only",))}
)


def limits(**request):
    return mission_for(built_in(), Request(**request), 1).limits(0)


def faults(*force, **request):
    return forces.faults(built_in(), limits(**request), force)


def test_a_legal_force_launches_as_it_was_picked():
    force = (Pick("kobold", ("smg", "baton"), "officer"), KOBOLD, Pick("kobold"))
    first, _, third = record(force=force).state.units[:3]
    assert faults(*force) == []
    assert (first.pilot.id, [mount.weapon for mount in first.mounts]) == ("officer", ["smg", "baton", "unarmed"])
    assert [mount.weapon for mount in third.mounts] == ["heavy-mg", "assault-shield", "unarmed"]


@pytest.mark.parametrize(
    ("pick", "reason"),
    [
        (Pick("kobold", ("rail-rifle",)), "Unit 3, the Kobold, cannot mount the Rail Rifle"),
        (Pick("kobold", ("heavy-mg", "heavy-mg")), "has 3 slots, and its weapons take 4"),
        (Pick("lightning", ()), "not all of one faction"),
        (Pick("truck"), "belongs to no faction"),
        (Pick("kobolt"), "Did you mean 'kobold'?"),
        (Pick("kobold", ("smgg",)), "Did you mean 'smg'?"),
        (Pick("kobold", (), "oficer"), "Did you mean 'officer'?"),
    ],
)
def test_a_bad_unit_is_named_with_its_fault(pick, reason):
    assert reason in " ".join(faults(KOBOLD, KOBOLD, pick))


@pytest.mark.parametrize("count", [0, 2, 5])
def test_a_force_has_as_many_units_as_its_size_allows(count):
    assert f"This battle takes 3 to 4 units, not {count}." in faults(*[KOBOLD] * count)


def test_a_force_may_cost_its_whole_budget_but_no_more():
    assert faults(*[KOBOLD] * 4, classic=True) == []
    assert faults(*[KOBOLD] * 3, Pick("bergeist"), classic=True) == [
        "It costs 1550 RP, which is 150 over the budget of 1400."
    ]


def test_the_classic_rules_take_only_rookies():
    assert "must have a rookie" in faults(KOBOLD, KOBOLD, Pick("kobold", (), "gunner"), classic=True)[0]


def test_names_in_another_letter_case_give_the_same_force():
    typed, clean = Pick("Kobold", ("Heavy MG",), "Gunner"), Pick("kobold", ("heavy-mg",), "gunner")
    assert record(force=(typed, KOBOLD, Pick("KOBOLD"))).state == record(force=(clean, KOBOLD, Pick("kobold"))).state


@pytest.mark.parametrize(("key", "whose"), [("force", "Your"), ("enemy_force", "The enemy")])
def test_an_illegal_force_cannot_launch(key, whose):
    with pytest.raises(SkirmishError, match=f"{whose} force cannot launch. This battle takes 3 to 4"):
        record(**{key: (KOBOLD,)})


def test_a_ground_only_machine_stays_home_in_space_but_not_in_a_vacuum():
    space, vacuum = (limits(conditions=(name,)) for name in ("space", "vacuum"))
    assert "cannot fight in space" in forces.faults(EARTHBOUND, space, (KOBOLD,) * 3)[0]
    assert forces.faults(EARTHBOUND, vacuum, (KOBOLD,) * 3) == []
    rolled = [forces.roll_force(EARTHBOUND, space, EARTHBOUND.factions["grunwald"], Random(n)) for n in range(3)]
    assert "kobold" not in {pick.machine for force in rolled for pick in force}
