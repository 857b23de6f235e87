"""The veteran plays the objective."""

from attrs import evolve

from skirmish.catalog.loader import built_in
from skirmish.model.answers import CallStrike, Kind, Pass, React
from skirmish.model.events import AttackDeclared
from skirmish.model.grid import distance
from skirmish.model.state import Marker, MarkerKind
from skirmish.model.steps import Phase
from skirmish.model.unit import Mark, Status
from skirmish.play.match import Match
from skirmish.rules import fog
from tests.battles import bot, decisions, record
from tests.table import BLUE, RED, Table, bergeist, board, columns, kobold, lightning, unit


def mission(scenario="pitched-battle", *conditions):
    return built_in().rules(scenario=scenario, conditions=conditions)


def choice(table):
    asked = table.pending
    return bot("veteran")(table.rules, fog.view(table.state, asked.side), asked)


def markers(kind, *cells):
    return tuple(Marker(kind, (cell,)) for cell in cells)


def asset(machine, at):
    return evolve(unit(machine, at=at), asset=True, mounts=(), cost=0)


def test_it_spreads_out_to_the_beacons():
    squad = [kobold("smg", at=(8, 8)), kobold("smg", at=(9, 7))]
    beacons = markers(MarkerKind.BEACON, (13, 3), (13, 12))
    table = Table(
        Phase.MOVEMENT,
        squad,
        kobold(at=(25, 8), marks=[Mark.ACTED]),
        rules=mission("take-and-hold"),
        markers=beacons,
        turn=4,
    )
    table.answer(choice(table)).answer(choice(table))
    assert [any(distance(u.cell, beacon.cell) <= 2 for u in table.state.squad(BLUE)) for beacon in beacons] == [
        True
    ] * 2


def test_it_lands_to_search_a_cache():
    caches = markers(MarkerKind.CACHE, (12, 3), (12, 14))
    table = Table(
        Phase.MOVEMENT,
        lightning("rail-rifle", at=(8, 4), flying=True),
        kobold(at=(25, 17)),
        rules=mission("recovery"),
        markers=caches,
    )
    move = choice(table)
    assert (distance(move.cell, (12, 3)), move.flying) in ((0, False), (1, False))


def test_it_carries_the_prize_home():
    table = Table(
        Phase.MOVEMENT,
        kobold("heavy-mg", at=(12, 8)),
        kobold("smg", at=(22, 8)),
        rules=mission("recovery"),
        carrier=0,
        turn=5,
    )
    assert choice(table).cell[0] == 8


def test_it_shoots_the_carrier_and_the_bunker_before_a_nearer_enemy():
    gunner, near = kobold("heavy-mg", at=(2, 8)), kobold("smg", at=(7, 8))
    carrying = Table(Phase.SHOOTING, gunner, [near, kobold("smg", at=(11, 9))], rules=mission("recovery"), carrier=2)
    besieged = Table(Phase.SHOOTING, gunner, [near, asset("bunker", (11, 9))], rules=mission("demolition"))
    assert choice(carrying).target == choice(besieged).target == 2


def test_it_leaves_a_harmless_enemy_for_one_that_can_shoot():
    foes = [kobold("smg", at=(8, 7), reloads=0), kobold("smg", at=(8, 9))]
    assert choice(Table(Phase.SHOOTING, kobold("heavy-mg", at=(2, 8)), foes, rules=mission("dogfight"))).target == 2


def test_it_breaks_through_rather_than_stop_to_fight():
    table = Table(
        Phase.MOVEMENT, kobold("heavy-mg", at=(18, 2), ap=1), kobold("smg", at=(20, 12)), rules=mission("breakthrough")
    )
    assert table.answer(choice(table)).blue.status is Status.EXITED


def test_an_escort_keeps_close_and_takes_a_hit_that_its_armor_will_stop():
    convoy = [bergeist("smg", at=(20, 5)), asset("truck", (16, 8))]
    table = Table(Phase.MOVEMENT, kobold("heavy-mg", at=(4, 8), marks=[Mark.ACTED]), convoy, rules=mission("convoy"))
    table.answer(choice(table)).answer(choice(table))
    assert table.units[2].cell[0] < 16
    assert distance(table.red.cell, table.units[2].cell) <= 3
    convoy = [bergeist("smg", at=(10, 7)), asset("truck", (10, 8))]
    fight = Table(Phase.SHOOTING, kobold("heavy-mg", at=(4, 8)), convoy, rules=mission("convoy"))
    assert fight.attack(on=2, white=(6, 5), bullet=4).asks == (RED, Kind.GUARD)
    assert choice(fight) == React()


def test_it_finds_the_only_ford():
    lava = {cell: glyph for cell, glyph in columns("!", 12, 13).items() if cell[1] != 1}
    match = Match(record(board=board(lava), scenario="breakthrough", attacking=True, faction="grunwald"))
    for _ in decisions(match, "veteran", "camper"):
        pass
    assert any(unit.cell[0] > 13 for unit in match.state.units if unit.side == BLUE)


def test_it_aims_a_strike_at_a_bunch_and_holds_one_that_would_fall_on_its_own():
    rules = mission("pitched-battle", "bombardment")

    def aiming(own, foes):
        table = Table(Phase.TACTICAL, own, foes, rules=rules).roll(1, 1)
        while table.asks[1] is Kind.POINTS:
            table.answer(table.pending.answers[0])
        return choice(table)

    bunch = [lightning(at=(20, 8)), lightning(at=(21, 8)), lightning(at=(20, 9))]
    strike = aiming(kobold(at=(2, 2)), [*bunch, lightning(at=(12, 2))])
    assert isinstance(strike, CallStrike)
    assert distance(strike.cell, (20, 8)) <= 1
    ring = [lightning(at=(x, y)) for x in (9, 10, 11) for y in (7, 8, 9) if (x, y) != (10, 8)]
    assert aiming(ring, bergeist(at=(10, 8))) == Pass()


def test_in_fog_it_goes_looking_and_finds_an_enemy_that_sits_still():
    for seed in (1, 2, 3):
        match = Match(record(seed, scenario="attrition", conditions=("fog",), biome="forest"))
        match.play_out([bot("veteran"), bot("camper")])
        attackers = {event.unit for event in match.record.log if isinstance(event, AttackDeclared)}
        assert any(match.state.units[unit].side == BLUE for unit in attackers)
