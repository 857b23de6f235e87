"""The bot API. What `skirmish/__init__.py` exports from here is a promise, so it shows none of the engine's values."""

import operator
import os
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Any, get_args

import attrs
from attrs import frozen

from skirmish import codec
from skirmish.ai import bots
from skirmish.ai.utility import UtilityBot
from skirmish.catalog.loader import with_mods
from skirmish.errors import IllegalAnswerError
from skirmish.folders import expanded
from skirmish.model.answers import Answer, Attack, Decision
from skirmish.model.content import Rules
from skirmish.model.design import Profile
from skirmish.model.grid import Cell
from skirmish.model.mission import Goal
from skirmish.model.record import Request
from skirmish.model.state import MarkerKind, State
from skirmish.model.unit import Status, Unit
from skirmish.play.match import Match
from skirmish.play.setup import new_record
from skirmish.play.simulation import COLOURS
from skirmish.rules import engine, objectives, prize, scoring, stats, targeting
from skirmish.rules.ground import cells_of, within
from skirmish.rules.odds import BLOCKING, NO_REACTION, attack_odds

Folder = str | os.PathLike[str]


@frozen
class UnitView:
    """An active unit. An Attack's `weapon` is an index into `weapons` and `reloads`."""

    id: int
    name: str
    machine: str
    cell: Cell
    facing: int
    flying: bool
    counters: int
    structure: int
    speed: int
    cover: int
    ap: int
    weapons: tuple[str, ...]
    reloads: tuple[int | None, ...]


@frozen
class Odds:
    hit: Fraction
    penetrate: Fraction
    damage: Fraction
    disable: Fraction


@frozen
class Outcome:
    """`winner` is "blue", "red", or None for a draw. `points` are blue's, then red's."""

    winner: str | None
    points: tuple[int, int]
    turns: int
    seed: int


class View:
    """One decision, and the battle as the side that must make it sees it."""

    def __init__(self, rules: Rules, state: State, decision: Decision, advisor: Profile) -> None:
        self._rules, self._state, self._decision, self._advisor = rules, state, decision, advisor

    @property
    def kind(self) -> str:
        return self._decision.kind.value

    @property
    def answers(self) -> tuple[Answer, ...]:
        """Every legal answer."""
        return self._decision.answers

    @property
    def unit(self) -> int | None:
        """The unit that a reaction, or a turn after a failed break-away, is about."""
        return self._decision.unit

    @property
    def turn(self) -> int:
        return self._state.turn

    @property
    def points(self) -> tuple[int, int]:
        """This side's, then the enemy's."""
        points = scoring.points(self._rules, self._state)
        return points[self._decision.side], points[1 - self._decision.side]

    @property
    def map(self) -> tuple[str, ...]:
        """Terrain glyphs, as `map[y][x]`."""
        return self._state.board.rows

    @property
    def objective_cells(self) -> frozenset[Cell]:
        """The cells that the mission wants this side in."""
        return frozenset(_wanted_cells(self._rules, self._state, self._decision.side))

    @property
    def attacking(self) -> bool | None:
        """Whether this side is the attacker; None if the scenario has no roles."""
        return self._decision.side == self._state.attacker if self._rules.scenario.sided else None

    @property
    def last_seen(self) -> dict[int, Cell | None]:
        """For each enemy that fog hides, where it was last seen; None if it never was."""
        return {unit.id: unit.last_seen for unit in self._state.units if unit.status is Status.HIDDEN}

    @property
    def friends(self) -> dict[int, UnitView]:
        return self._squad(self._decision.side)

    @property
    def enemies(self) -> dict[int, UnitView]:
        return self._squad(1 - self._decision.side)

    def why_not(self, answer: Answer) -> str | None:
        """Why an answer is illegal, or None if it is legal."""
        try:
            return engine.refusal(self._rules, self._state, _checked(answer))
        except IllegalAnswerError as error:
            return str(error)

    def odds(self, attack: Attack, *, blocked: bool = False) -> Odds:
        """The exact odds of a legal attack; with `blocked`, if the target blocks whenever that could work."""
        checked = _checked(attack)
        if not isinstance(checked, Attack):
            raise IllegalAnswerError(f"Only an Attack has odds, not {attack!r}.")
        if reason := self.why_not(checked):
            raise IllegalAnswerError(reason)
        terms = targeting.plan_attack(self._rules, self._state, checked).terms
        odds = attack_odds(terms, BLOCKING if blocked else NO_REACTION)
        return Odds(odds.hit, odds.penetrate, odds.damage, odds.disable)

    def advice(self) -> Answer:
        """What the advisor would answer."""
        return UtilityBot(self._advisor)(self._rules, self._state, self._decision)

    def _squad(self, side: int) -> dict[int, UnitView]:
        return {unit.id: self._unit(unit) for unit in self._state.squad(side)}

    def _unit(self, unit: Unit) -> UnitView:
        return UnitView(
            id=unit.id,
            name=unit.name,
            machine=unit.machine,
            cell=unit.cell,
            facing=unit.facing,
            flying=unit.flying,
            counters=unit.counters,
            structure=self._rules.machines[unit.machine].structure,
            speed=stats.speed(self._rules, unit),
            cover=stats.cover(self._rules, self._state.board, unit),
            ap=unit.ap,
            weapons=tuple(mount.weapon for mount in unit.mounts),
            reloads=tuple(mount.reloads for mount in unit.mounts),
        )


def _wanted_cells(rules: Rules, state: State, side: int) -> Iterator[Cell]:
    if centre := scoring.ground_to_hold(rules, state):
        yield from centre.cells()
    if beacons := rules.scenario.objective(Goal.BEACONS):
        yield from cells_of(within(state.board, (m.cell for m in state.marked(MarkerKind.BEACON)), beacons.radius))
    yield from cells_of(
        within(state.board, (m.cell for m in state.markers if m.kind in prize.SOUGHT), prize.SEARCH_RADIUS)
    )
    if state.carrier is not None and state.units[state.carrier].side == side:
        yield from state.home(side).cells()
    for unit in state.units:
        if unit.side == side and unit.in_play and (exits := objectives.exits(rules, state, unit)) is not None:
            yield from cells_of(exits)


def fight(
    blue: Callable[[View], Answer] | str,
    red: Callable[[View], Answer] | str = "veteran",
    *,
    seed: int | None = None,
    size: str | None = None,
    scenario: str | None = None,
    biome: str | None = None,
    faction: str | None = None,
    enemy: str | None = None,
    classic: bool = False,
    mirror: bool = False,
    conditions: str | Iterable[str] = (),
    deployment: str | None = None,
    attacking: bool | None = None,
    mods: Folder | Iterable[Folder] = (),
) -> Outcome:
    """Fight one battle. A side is a function from a View to an answer, or the name of a built-in bot."""
    folders = [mods] if isinstance(mods, str | os.PathLike) else mods
    catalog = with_mods([expanded(folder) for folder in folders])
    request = Request(
        seed,
        size,
        scenario,
        biome,
        faction,
        enemy,
        classic=classic,
        mirror=mirror,
        conditions=(conditions,) if isinstance(conditions, str) else tuple(conditions),
        deployment=deployment,
        attacking=attacking,
    )
    record = new_record(catalog, request)

    def seated(player: Callable[[View], Answer] | str) -> bots.Bot:
        if isinstance(player, str):
            return bots.make_bot(player, catalog.profiles, record.seed)
        return lambda rules, state, decision: _checked(player(View(rules, state, decision, record.advisor_profile)))

    match = Match(record)
    end = match.play_out([seated(blue), seated(red)])
    return Outcome(None if end.winner is None else COLOURS[end.winner], end.points, match.state.turn, record.seed)


def _checked(answer: object) -> Answer:
    """An answer from outside, in the exact types that the engine trusts."""
    if type(answer) not in get_args(Answer) or not attrs.has(kind := type(answer)):
        raise IllegalAnswerError(f"A bot must return one of the view's answers, not {answer!r}.")
    try:
        fields = {field.name: _plain(getattr(answer, field.name)) for field in attrs.fields(kind)}
        checked: Any = codec.read(fields, kind)
    except codec.DataError as error:
        raise IllegalAnswerError(f"{kind.__name__}: {error}") from None
    return checked  # type: ignore[no-any-return]


def _plain(value: Any) -> Any:
    """numpy's integers pass for Python's."""
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return operator.index(value) if hasattr(value, "__index__") and not isinstance(value, int) else value
