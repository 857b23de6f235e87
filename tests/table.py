"""A table to play tiny battles on, so that a test reads like the rulebook.

    fight = duel(stormrider("particle-rifle"), kobold("assault-shield", ap=1), distance=6)
    fight.attack(white=(4, 2), bullet=6).decline().block(5)
    assert fight.red.counters == 0

A table plays one phase and then stands still, so that nothing lapses before a test has looked at it; `on_to` goes
further. Blue's units have the lowest ids. Every State, Side and Rules that a test needs is made here.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any, Self, TypeVar

from attrs import evolve

from skirmish.catalog.loader import built_in
from skirmish.model.answers import Answer, Attack, Decision, Dice, Kind, Move, Pass, Pending, React, Roll
from skirmish.model.attack import ImpactStage, Terms
from skirmish.model.content import Mode, Pilot, Rules, Use, Weapon
from skirmish.model.events import ArmorStruck, AttackRolled, Change, Changed, Event
from skirmish.model.grid import Board, Cell
from skirmish.model.steps import BeginPhase, Phase
from skirmish.model.traits import TraitRef
from skirmish.model.unit import Mark, Mount, Status, Unit
from skirmish.rules import deployment, engine, fog, targeting
from skirmish.rules.work import Work

E = TypeVar("E")

NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST = range(8)
BLUE, RED = 0, 1
WIDTH, HEIGHT = 26, 18
"""Blue deploys in columns 0-3 and red in 22-25, rows 4-13. The central 6×6 is columns 10-15, rows 6-11."""

_PHASES = (Phase.MOVEMENT, Phase.SHOOTING, Phase.MELEE, Phase.RESOLUTION, Phase.RECOVER)
_GUN = Weapon("gun", "Gun", Use.SHOOTING, power=4, accuracy=4, reloads=3)
TEST_WEAPONS = (
    _GUN,  # no traits: a rookie needs 10 to hit a Kobold with it, and a Bullet die of 4 to penetrate
    evolve(_GUN, id="charged-gun", traits=(TraitRef("charged"),)),
    Weapon("lance", "Lance", Use.MELEE, power=6, accuracy=4, traits=(TraitRef("first-strike"),)),
    Weapon("buckler", "Buckler", Use.PASSIVE, traits=(TraitRef("parry-m", 8),)),
    Weapon("chaff", "Chaff", Use.PASSIVE, traits=(TraitRef("parry-r", 8),)),
)


@cache
def _rules(classic: bool, gritty: bool) -> Rules:
    printed = built_in().rules(classic=classic, gritty=gritty)
    return evolve(printed, weapons=printed.weapons | {weapon.id: weapon for weapon in TEST_WEAPONS})


STANDARD = _rules(classic=False, gritty=False)
CLASSIC = _rules(classic=True, gritty=False)
GRITTY = _rules(classic=False, gritty=True)


@cache
def mission(scenario: str = "pitched-battle", *conditions: str) -> Rules:
    """The machines that only missions field keep their traits, but get figures that tuning will not change."""
    catalog = built_in()
    steady = {
        name: evolve(catalog.machines[name], structure=3, armor=8, ground=Mode(mobility=4, speed=speed))
        for name, speed in (("bunker", 0), ("truck", 4), ("courier", 4))
    }
    chosen = tuple(catalog.conditions[name] for name in conditions)
    return evolve(STANDARD, scenario=catalog.scenarios[scenario], conditions=chosen, machines=catalog.machines | steady)


def under(*conditions: str) -> Rules:
    return mission("pitched-battle", *conditions)


def unit(
    machine: str,
    *weapons: str,
    at: Cell = (0, 0),
    facing: int | None = None,
    ap: int = 0,
    counters: int = 0,
    flying: bool = False,
    marks: Iterable[Mark] = (),
    reloads: int | None = None,
    cost: int | None = None,
    status: Status = Status.ACTIVE,
    leadership: int = 0,
    officer: int = 0,
    traits: Iterable[str] = (),
    squadron: int | None = None,
    **characteristics: int,
) -> Unit:
    """A rookie in a machine that carries only `weapons`. With no `facing`, blue faces east and red west.

    With no `squadron`, it is in one of its own.
    """
    skills = tuple(TraitRef(*skill) for skill in (("leadership", leadership), ("officer", officer)) if skill[1])
    mounts = [Mount(name, STANDARD.weapons[name].reloads if reloads is None else reloads) for name in weapons]
    return Unit(
        id=0,
        side=BLUE,
        name=STANDARD.machines[machine].name,
        pilot=Pilot("rookie", "Rookie", skills=skills, **characteristics),
        machine=machine,
        mounts=(*mounts, Mount("unarmed")) if STANDARD.machines[machine].slots else (),
        cost=STANDARD.machines[machine].rp if cost is None else cost,
        status=status,
        cell=at,
        facing=facing,
        flying=flying,
        counters=counters,
        ap=ap,
        marks=frozenset(marks),
        squadron=squadron,
        asset=not STANDARD.machines[machine].faction,
        traits=tuple(map(TraitRef, traits)),
    )


kobold = partial(unit, "kobold")
bergeist = partial(unit, "bergeist")
jager = partial(unit, "jager")
lightning = partial(unit, "lightning")
stormrider = partial(unit, "stormrider")
mercury = partial(unit, "mercury")
bunker = partial(unit, "bunker")
truck = partial(unit, "truck")
courier = partial(unit, "courier")


def board(terrain: Mapping[Cell, str] | None = None, width: int = WIDTH, height: int = HEIGHT) -> Board:
    """Open ground, but for `terrain`."""
    glyphs = terrain or {}
    return Board(tuple("".join(glyphs.get((x, y), ".") for x in range(width)) for y in range(height)))


def columns(glyph: str, *xs: int) -> dict[Cell, str]:
    """Terrain from the north edge to the south, with no way round."""
    return {(x, y): glyph for x in xs for y in range(HEIGHT)}


def _mustered(blue: Sequence[Unit], red: Sequence[Unit]) -> tuple[Unit, ...]:
    units: list[Unit] = []
    for side, squad in enumerate((blue, red)):
        for index, member in enumerate(squad):
            facing = (EAST, WEST)[side] if member.facing is None else member.facing
            member = evolve(member, facing=facing, squadron=index if member.squadron is None else member.squadron)
            units.append(evolve(member, id=len(units), side=side, commander=index == 0))
    return tuple(units)


class Table:
    """A battle from the start of a phase. From deployment or initiative it plays on as a real battle does."""

    def __init__(
        self,
        phase: Phase,
        blue: Unit | Sequence[Unit],
        red: Unit | Sequence[Unit],
        terrain: Mapping[Cell, str] | Board | None = None,
        rules: Rules = STANDARD,
        turn: int = 1,
        initiative: int = BLUE,
        fixed_ends: bool = False,
        **state: Any,
    ) -> None:
        units = _mustered(*([squad] if isinstance(squad, Unit) else squad for squad in (blue, red)))
        if phase is Phase.DEPLOYMENT:
            units = tuple(evolve(member, status=Status.WAITING) for member in units)
        ground = terrain if isinstance(terrain, Board) else board(terrain)
        self.rules = rules
        areas = deployment.deployment_areas(built_in().deployments["distant"], ground.width, ground.height)
        begun = engine.begin(ground, areas, ("Blue", "Red"), units, fixed_ends)
        self.state = evolve(begun, turn=turn, initiative=initiative, **state)
        self.events: list[Event] = []
        if phase is not Phase.DEPLOYMENT:
            self._draw_fog()
            self._begin(phase)

    # What is on the table

    @property
    def units(self) -> tuple[Unit, ...]:
        return self.state.units

    @property
    def blue(self) -> Unit:
        """Blue's first unit, its CO."""
        return self.units[0]

    @property
    def red(self) -> Unit:
        """Red's first unit, its CO."""
        return next(member for member in self.units if member.side == RED)

    @property
    def pending(self) -> Pending:
        return engine.pending(self.rules, self.state)

    @property
    def asks(self) -> tuple[int, Kind] | Roll | None:
        """The side and kind of the decision at hand, or the roll; None when the phase is over."""
        asked = self.pending
        if isinstance(asked, Decision):
            return asked.side, asked.kind
        return asked if isinstance(asked, Roll) else None

    def offered(self, kind: type[E]) -> list[E]:
        """The legal answers of one class."""
        asked = self.pending
        return [answer for answer in asked.answers if isinstance(answer, kind)] if isinstance(asked, Decision) else []

    @property
    def winner(self) -> int | None:
        """Of a battle that must be over."""
        assert self.state.phase is Phase.OVER
        return self.pending.winner

    def refusal(self, answer: Answer | Dice) -> str | None:
        return engine.refusal(self.rules, self.state, answer)

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def last(self, kind: type[E]) -> E:
        return self.all(kind)[-1]

    def changes(self, unit_id: int) -> list[Change]:
        return [event.change for event in self.all(Changed) if event.unit == unit_id]

    @property
    def hit(self) -> bool:
        return self.last(AttackRolled).hit

    @property
    def pow(self) -> int:
        return self.last(ArmorStruck).power

    @property
    def penetrated(self) -> bool:
        return self.last(ArmorStruck).through

    # Playing

    def answer(self, *answers: Answer | Dice) -> Self:
        for answer in answers:
            self.state, events = engine.apply(self.rules, self.state, answer)
            self.events += events
        return self

    def roll(self, *dice: int) -> Self:
        return self.answer(dice)

    def decline(self) -> Self:
        return self.answer(Pass())

    def on_to(self, phase: Phase) -> Self:
        """Pass until `phase` next begins. On the way nobody rolls for initiative or AP."""
        following = None
        while following is not phase:
            while self.state.stack and self.state.phase is not Phase.INITIATIVE:
                self.decline()
            if self.state.phase in _PHASES:
                following = _PHASES[_PHASES.index(self.state.phase) + 1]
            else:
                following = phase if phase is Phase.TACTICAL and self.state.phase is Phase.INITIATIVE else _PHASES[0]
            self._begin(following)
        return self

    def change(self, unit_id: int, **changes: Any) -> Self:
        """Alter a unit by hand."""
        self.state = self.state.with_unit(evolve(self.units[unit_id], **changes))
        return self

    def no_charges(self) -> Self:
        while isinstance(asked := self.pending, Decision) and asked.kind is Kind.CHARGE:
            self.decline()
        return self

    def move(self, to: Cell, facing: int = EAST, by: int = 0, flying: bool | None = None, run: bool = False) -> Self:
        """Decline any charges, and move."""
        mode = self.units[by].flying if flying is None else flying
        return self.no_charges().answer(Move(by, to, facing, mode, run))

    def destinations(self, by: int = 0, flying: bool = False, run: bool = False) -> set[Cell]:
        """Decline any charges, and list where a unit may move."""
        moves = self.no_charges().offered(Move)
        return {move.cell for move in moves if (move.unit, move.flying, move.run) == (by, flying, run)}

    def order(
        self, weapon: int | str = 0, *options: str, by: int = 0, on: int | None = None, pivot: int | None = None
    ) -> Attack:
        """An attack: unless told otherwise, by blue's CO with its first weapon on the first active enemy."""
        attacker = self.units[by]
        mount = [mount.weapon for mount in attacker.mounts].index(weapon) if isinstance(weapon, str) else weapon
        return Attack(by, mount, self.state.enemies(attacker)[0].id if on is None else on, options, pivot)

    def terms(self, *order: Any, **details: Any) -> Terms:
        return targeting.plan_attack(self.rules, self.state, self.order(*order, **details)).terms

    def why_not(self, *order: Any, **details: Any) -> str | None:
        """Why an attack is illegal, even if its side was skipped for having no other."""
        attack = self.order(*order, **details)
        return targeting.refuse_attack(self.rules, self.state, self.units[attack.unit].side, attack)

    def attack(self, *order: Any, white: Dice = (), bullet: int | Dice = (), **details: Any) -> Self:
        """Declare an `order`, and roll the dice that are given."""
        bullets = (bullet,) if isinstance(bullet, int) else bullet
        return self.answer(self.order(*order, **details), *(dice for dice in (white, bullets) if dice))

    def miss(self, *order: Any, **details: Any) -> Self:
        return self.attack(*order, white=(1, 2), bullet=2, **details)

    def strike(self, *order: Any, **details: Any) -> Self:
        """Hit with the best dice that are not a double."""
        return self.attack(*order, white=(6, 5), bullet=6, **details)

    def parry(self, *dice: int) -> Self:
        return self._react(Kind.PARRY, dice)

    def block(self, die: int) -> Self:
        """`die` is the d6 that the d3 is made from."""
        return self._react(Kind.BLOCK, (die,))

    def reroll(self, *dice: int) -> Self:
        return self._react(Kind.REROLL, dice)

    def damage(self, total: int) -> Self:
        assert self.state.stack[0].impact.stage is ImpactStage.DAMAGE
        return self.roll(total // 2, total - total // 2)

    def _react(self, kind: Kind, dice: Dice) -> Self:
        assert self.pending.kind is kind
        return self.answer(React(), dice)

    def _draw_fog(self) -> None:
        """Nobody has been seen yet, but for those in sight now."""
        if fog.limit(self.rules):
            work = Work(self.rules, self.state)
            for member in self.units:
                work.mark(member.id, *[Mark.UNSEEN] * member.active)
            fog.look_around(work)
            self.state = work.state

    def _begin(self, phase: Phase) -> None:
        self.state, events = engine.settle(self.rules, evolve(self.state, stack=(BeginPhase(phase),)))
        self.events += events


def duel(
    attacker: Unit, target: Unit, distance: int = 6, ground: str = ".", phase: Phase | None = None, **setup: Any
) -> Table:
    """Blue at (2, 8), and red due east of it on `ground`, in the round that suits blue's first weapon."""
    there = (2 + distance, 8)
    if phase is None:
        phase = Phase.MELEE if STANDARD.weapons[attacker.mounts[0].weapon].use is Use.MELEE else Phase.SHOOTING
    terrain = {there: ground, **setup.pop("terrain", {})}
    return Table(phase, evolve(attacker, cell=(2, 8)), evolve(target, cell=there), terrain, **setup)
