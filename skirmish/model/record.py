"""A battle as it is asked for, and as it is kept."""

from attrs import frozen

from skirmish.model.content import Rules
from skirmish.model.design import Profile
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
    log: tuple[Event, ...] = ()
    undo: tuple[Checkpoint, ...] = ()
