"""The rules text, which is made from the entries that the engine reads."""

import pytest

from skirmish.model.traits import Effect, Fact
from skirmish.rules.effects import label
from skirmish.rules.rules_text import EFFECTS, FACTS, describe
from tests.table import STANDARD


def test_every_fact_and_effect_has_words():
    assert (set(FACTS), set(EFFECTS)) == (set(Fact), set(Effect))


def test_every_trait_reads_as_sentences_of_its_own():
    texts = [describe(STANDARD, trait, 2) for trait in STANDARD.traits.values()]
    assert [text for text in texts if text[0].islower() or text[-1] != "." or "{" in text or "X" in text] == []
    assert len(set(texts)) == len(texts)


@pytest.mark.parametrize(
    ("trait", "level", "text"),
    [
        ("cleave", 2, "+2 on the damage roll."),
        ("cleave", None, "+X on the damage roll."),
        ("infight", None, "At short range: +1 to hit, +1 power."),
        ("heavy", None, "After moving: costs 1 AP."),
        ("precise", None, "Optional, 1 AP. +2 to hit."),
        ("distance", None, "Attacks only at range 3 or more."),
        ("bombing", None, "Attacks only in flight, against a ground unit, within 2 cells."),
        ("parry-m", 8, "In melee: for 1 AP, 8 or more on 2d6 cancels a hit."),
        ("shooting-up", None, "When shooting, against a flyer, from the ground: -1 to hit."),
    ],
)
def test_a_trait_gives_its_price_conditions_and_effects(trait, level, text):
    assert describe(STANDARD, STANDARD.traits[trait], level) == text


@pytest.mark.parametrize(
    ("trait", "opening"),
    [
        ("ammo-burn", "Optional, 1 AP and 1 Reload."),
        ("airburst", "Optional, free."),
        ("link-fire", "With a Missile Pack,"),
    ],
)
def test_the_text_opens_with_what_the_trait_takes(trait, opening):
    assert describe(STANDARD, STANDARD.traits[trait]).startswith(opening)


def test_a_traits_name_carries_its_level():
    assert label(STANDARD.traits["parry-rm"], 11) == "Parry 11 RM"
