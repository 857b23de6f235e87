"""A battle as it is asked for, and as it is kept."""

from attrs import frozen

from skirmish.model.content import Rules
from skirmish.model.design import Note, Pick, Profile
from skirmish.model.events import Event
from skirmish.model.grid import Board
from skirmish.model.state import State


@frozen
class Request:
    """What a player asks for. Whatever is None is rolled from the seed, or is the content's default."""

    seed: int | None = None
    size: str | None = None
    scenario: str | None = None
    biome: str | None = None
    faction: str | None = None
    enemy: str | None = None
    opponent: str | None = None
    classic: bool = False
    gritty: bool = False
    mirror: bool = False
    board: Board | None = None
    map: str | None = None  # a drawn map of the content's
    deployment: str | None = None
    conditions: tuple[str, ...] = ()
    attacking: bool | None = None
    budget: int | None = None
    force: tuple[Pick, ...] | None = None
    enemy_force: tuple[Pick, ...] | None = None
    roll_mission: bool = False  # with no scenario named, roll one and perhaps a condition


@frozen
class Checkpoint:
    """A moment that undo can go back to."""

    state: State
    events: int


@frozen
class Record:
    """All that it takes to go on with a battle, with no need of the content folder."""

    seed: int
    place: str
    opponent: str
    opponent_profile: Profile
    advisor_profile: Profile
    rules: Rules
    state: State
    dice_rolled: int = 0
    log: tuple[Event, ...] = ()  # as the player saw it
    undo: tuple[Checkpoint, ...] = ()
    opening: State | None = None  # before the roll-off, for a replay to start from
    title: str = ""  # of a lesson or a daily battle
    lesson: str | None = None
    notes: tuple[Note, ...] = ()  # those of the lesson that are still to show
