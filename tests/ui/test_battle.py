import os

from textual.events import Key

from skirmish.model import events
from skirmish.model.answers import Kind
from skirmish.model.steps import Phase
from skirmish.model.unit import Mark
from skirmish.storage.settings import Order, Pace, SettingsFile
from tests.battles import played_until, record
from tests.table import NORTH, SOUTH_EAST, Table, board, duel, jager, kobold, lightning, stormrider
from tests.ui.player import ENDED, playing


def field(terrain=None, **first):
    """Two Kobolds to move, and one far enemy."""
    squad = [kobold("heavy-mg", at=(4, 8), **first), kobold("smg", at=(0, 0), marks=[Mark.ACTED])]
    return Table(Phase.MOVEMENT, squad, kobold("heavy-mg", at=(18, 8), marks=[Mark.ACTED]), terrain)


def logged(player, kind):
    return [event for event in player.app.screen.session.match.record.log if isinstance(event, kind)]


async def test_a_move_is_previewed_and_then_made_as_shown(saves):
    async with playing(saves, field({(6, 8): '"'})) as player:
        await player.press("escape", "right", "l")
        assert (player.cell(5, 8), player.cell(6, 8)) == (".•", "A→")
        assert "reach" in player.roles(4, 4)
        assert "reach" not in player.roles(4, 3)
        assert player.sees("Move 3 of 4, east")
        assert player.sees("Light forest, light cover")
        assert player.sees(r"a Kobold +37% +29%")
        await player.press("enter")
        assert logged(player, events.Moved)[0].journey.path == ((5, 8), (6, 8))


async def test_cells_outside_the_arc_and_sight_are_dim(saves):
    async with playing(saves, field({(12, 8): "#"})) as player:
        await player.press("escape")
        assert (player.roles(10, 8), player.roles(16, 8)) == (["ground"], ["ground-unlit"])
        await player.press("r", "r")
        assert player.roles(10, 8) == ["ground-unlit"]


async def test_an_illegal_cell_says_why_and_enter_does_not_move(saves):
    async with playing(saves, field({(5, 8): "#"})) as player:
        await player.press("escape", "6")
        assert player.sees("Building is impassable")
        await player.press("enter")
        assert not logged(player, events.Moved)


async def test_a_cell_beyond_walking_reach_is_a_run(saves):
    async with playing(saves, field(ap=1)) as player:
        await player.press("escape", *["right"] * 6)
        assert player.sees("A run: 1 AP")
        await player.press("enter")
        assert logged(player, events.Moved)[0].journey.gait == "run"


async def test_a_flyer_takes_off_with_f(saves):
    async with playing(saves, Table(Phase.MOVEMENT, lightning(at=(4, 8)), kobold(at=(24, 8)), turn=6)) as player:
        while not player.sees("in flight"):
            await player.press("f")
        await player.press("enter")
        assert player.sees("Defeat|Draw|Victory")
        await player.press("m")
        assert player.sees("A Lightning takes off")


async def test_leaving_a_zone_shows_the_chance_of_the_test(saves):
    table = Table(Phase.MOVEMENT, kobold(at=(10, 8), facing=NORTH), kobold(at=(13, 8), marks=[Mark.ACTED]))
    async with playing(saves, table) as player:
        await player.press("escape", "left")
        assert player.sees("In an enemy zone: 42% to get away")


async def test_undo_takes_back_a_move_and_the_reply_even_after_a_restart(saves):
    table = Table(Phase.MOVEMENT, [kobold(at=(2, 8)), kobold(at=(2, 2))], kobold(at=(24, 8)))
    async with playing(saves, table) as player:
        before = player.text
        await player.press("enter")
        assert len(logged(player, events.Moved)) == 2
        await player.press("T", "c", "z")
        assert player.text == before
        await player.press("z")
        assert player.sees("Nothing to undo")


async def test_space_asks_before_it_gives_up_moves(saves):
    async with playing(saves, field()) as player:
        await player.press(" ", "escape")
        assert player.state.phase is Phase.MOVEMENT
        await player.press(" ", " ")
        assert player.state.turn == 2


async def test_an_attack_shows_its_odds_each_modifier_and_what_a_block_would_change(saves):
    fight = duel(stormrider("particle-rifle"), kobold(ap=1), distance=9, ground='"')
    async with playing(saves, fight) as player:
        for line in (r"Combat 3 \+ accuracy 4 +7", "Range over 8 +−1", "Light cover +−1", r"3d6 needs +12\+"):
            assert player.sees(line)
        for line in ("Hit .* 38%", "Damage .* 31%", "Disable .* 6%", "Damage if it blocks +17%"):
            assert player.sees(line)


async def test_options_weapons_and_targets_are_chosen_by_keys(saves):
    foes = [kobold(at=(10, 7)), kobold(at=(10, 9))]
    table = Table(Phase.SHOOTING, stormrider("particle-rifle", "missile-pack", at=(2, 8), ap=2), foes)
    async with playing(saves, table) as player:
        await player.press(*["w"] * player.sees("Particle Rifle"))
        assert player.sees("Missile Pack ••")
        await player.press("tab", "w")
        await player.press(*["w"] * player.sees("Missile Pack"))
        for key, option in (("s", r"\[x\] Ammo burn"), ("d", r"\[ \] Precise")):
            await player.press(*[key] * player.sees(option))
        await player.press("enter")
        declared = logged(player, events.AttackDeclared)[0]
        assert (declared.weapon, declared.target, declared.options) == ("particle-rifle", 2, ("precise",))


async def test_an_illegal_target_says_why(saves):
    foes = [kobold(at=(10, 8)), kobold(at=(2, 14)), kobold(at=(10, 2))]
    table = Table(Phase.SHOOTING, kobold("heavy-mg", at=(2, 8)), foes, {(x, y): "#" for x in (5, 6) for y in (4, 5, 6)})
    async with playing(saves, table) as player:
        await player.press("tab")
        assert player.sees("No line of sight")
        await player.press("tab")
        assert player.sees("Outside Kobold's arc")
        await player.press("enter")
        assert not logged(player, events.AttackDeclared)


async def test_a_round_with_no_attack_that_could_harm_passes_by_itself(saves):
    async with playing(saves, duel(kobold("smg"), jager(), distance=6)) as player:
        assert player.state.turn == 2


async def test_deployment_comes_filled_in_and_can_be_changed(saves):
    async with playing(saves, played_until(lambda asked: (asked.side, asked.kind) == (0, Kind.DEPLOY))) as player:
        home = player.state.home(0)
        await player.click_cell(home.x + 1, home.y)
        await player.press("down")
        while player.cell(home.x + 1, home.y + 1) != "A↘":
            await player.press("r")
        await player.press("enter")
        assert events.Placed(0, (home.x + 1, home.y + 1), SOUTH_EAST) in logged(player, events.Placed)


async def test_action_points_come_shared_out_and_can_be_changed(saves):
    table = Table(Phase.TACTICAL, [kobold(at=(2, 8)), kobold(at=(2, 2))], kobold(at=(24, 8))).roll(3, 1)
    async with playing(saves, table) as player:
        await player.press("down", *["right"] * 4, "enter")
        assert [event.unit for event in logged(player, events.PointGiven)][:3] == [1, 1, 1]


async def test_a_charge_is_picked_from_a_list(saves):
    async with playing(saves, Table(Phase.MOVEMENT, jager("hatchet", at=(6, 8)), kobold(at=(12, 8)))) as player:
        assert player.sees("▸ A Jager at a Kobold")
        await player.press("right", "enter")
        assert logged(player, events.Moved)[0].journey.target == 1


async def test_spare_ap_can_buy_cover(saves):
    async with playing(saves, Table(Phase.RESOLUTION, kobold(at=(2, 8), ap=1), kobold(at=(24, 8)))) as player:
        while not player.sees("▸ A Kobold takes cover"):
            await player.press("tab")
        await player.press("enter")
        assert Mark.DUG_IN in player.state.units[0].marks


def under_fire():
    fight = duel(kobold(ap=1), kobold("gun"), phase=Phase.SHOOTING)
    return fight.attack(by=1, white=(6, 5), bullet=6)


async def test_a_reaction_shows_its_odds_and_can_become_a_standing_order(saves):
    async with playing(saves, under_fire()) as player:
        assert player.sees("Chance that it works +67%")
        await player.press("down", "down", "enter")
        assert logged(player, events.Tested)[0].trial == "block"
    assert SettingsFile(saves).now.block is Order.ALWAYS


async def test_a_standing_order_is_not_asked_about(saves):
    async with playing(saves, under_fire(), block=Order.NEVER) as player:
        await player.press("m")
        assert player.sees(r"Armor\s+8.\s+Damage")


async def test_look_explains_terrain_and_units_and_opens_a_sheet(saves):
    async with playing(saves, field({(5, 8): "&"})) as player:
        await player.press("escape", "x", "right")
        assert player.sees("Dense forest")
        assert player.sees("blocks sight")
        await player.click_cell(18, 8)
        assert player.sees("DEF 17  Armor 8")
        await player.press("enter")
        assert player.sees(r"Burst\. At short range")


async def test_threat_shades_what_the_enemy_covers(saves):
    async with playing(saves, field()) as player:
        await player.press("t")
        assert "heavy-fire" in player.roles(14, 8)
        assert player.cell(16, 8) == ".'"
        assert not any("fire" in role for role in player.roles(22, 8))


async def test_the_log_shows_every_die(saves):
    fight = duel(kobold("gun"), kobold(ap=1)).attack(white=(6, 5), bullet=6).block(1).damage(7)
    async with playing(saves, fight) as player:
        await player.press("m")
        assert player.sees(r"A Kobold, Gun at a Kobold: 6\+5\+6 \+7 = 24 against 17. Hit. POW 10 against")
        assert player.sees(r"Block 1 \+8, needs 10. Block fails. Damage 3\+4. One counter")


async def test_the_short_log_has_whole_entries_without_their_dice(saves):
    async with playing(saves, duel(kobold("gun"), kobold()).attack(white=(6, 5), bullet=6).damage(7)) as player:
        assert player.sees(r"(?m)^ A Kobold, Gun at a Kobold: Hit. One counter. ")


async def test_a_previewed_move_is_not_shown_as_fact(saves):
    async with playing(saves, field(ap=1)) as player:
        await player.press("escape", *["right"] * 6)
        assert not player.sees("Kobold ran")
        await player.press("x")
        assert (player.cell(4, 8), player.cell(10, 8)[0]) == ("A→", ".")


async def test_a_full_stop_stays_put_at_once(saves):
    async with playing(saves, field()) as player:
        await player.press(".")
        assert logged(player, events.Moved)[0].journey.path == ()


async def test_the_advisor_makes_one_decision_or_after_asking_all_of_them(saves):
    async with playing(saves, field()) as player:
        await player.press("a")
        assert logged(player, events.Moved)[0].journey.unit == 0
        await player.press("A", "escape")
        assert not player.sees(ENDED)
        await player.press("A", "enter")
        assert player.sees(ENDED)


async def test_a_hint_shows_the_first_time_only(saves):
    async with playing(saves, field(), hints=True) as player:
        assert player.sees("The cursor starts where the advisor")
        await player.press("enter")
    async with playing(saves, field(), hints=True) as player:
        assert not player.sees("The cursor starts where the advisor")


async def test_the_enemy_is_animated_and_the_key_that_skips_confirms_nothing(saves):
    table = Table(Phase.MOVEMENT, [kobold(at=(2, 8)), kobold(at=(2, 2))], kobold(at=(24, 8)))
    async with playing(saves, table, animations=Pace.NORMAL) as player:
        await player.press("enter")
        assert player.sees("Any key skip")
        assert player.cell(24, 8) == ".•"
        await player.press("enter")
        assert player.sees("Move [AB] Kobold")
        assert len(logged(player, events.Moved)) == 2


async def test_an_animation_ends_by_itself(saves):
    async with playing(saves, duel(kobold("gun"), jager()), animations=Pace.FAST) as player:
        await player.press("enter")
        for _ in range(100):
            if player.sees("Any key skip"):
                await player.pilot.pause(0.1)
        assert not player.sees("Any key skip")


async def test_a_large_map_scrolls_and_marks_the_units_off_screen(saves):
    table = Table(Phase.MOVEMENT, kobold(at=(2, 16)), kobold(at=(31, 16)), board(width=32, height=32))
    async with playing(saves, table) as player:
        assert player.sees("→a│")
        await player.press("escape", "x", "tab")
        assert player.sees("(?m)^←A")


async def test_a_larger_window_shows_fuller_unit_panels(saves):
    async with playing(saves, field(), size=(120, 40)) as player:
        assert player.sees("Rookie  DEF 17  Armor 8  Speed 4")
        assert player.sees("Heavy MG •••")


async def test_a_second_click_confirms_a_move(saves):
    async with playing(saves, field()) as player:
        await player.click_cell(3, 10)
        await player.click_cell(3, 10)
        assert logged(player, events.Moved)[0].journey.path[-1] == (3, 10)


async def test_a_name_is_never_read_as_markup(saves):
    table = field().change(0, name="[/ [b]")
    async with playing(saves, table) as player:
        assert "Move A [/ [b]." in player.text


async def test_a_save_that_fails_is_announced_and_the_battle_goes_on(saves, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    async with playing(saves, record()) as player:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            await player.press("enter")
            assert player.sees(r"No\s+space\s+left")
        await player.press("enter")
        assert not player.sees("Cannot save")


async def test_an_enter_typed_before_the_debrief_opened_does_not_close_it(saves):
    async with playing(saves, field()) as player:
        early = Key("enter", None)
        await player.press("A", "enter")
        await player.app.on_event(early)
        assert player.sees(ENDED)
