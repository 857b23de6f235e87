"""Everything that the map shows at one moment."""

from attrs import define, field

from skirmish.model.grid import Cell
from skirmish.model.state import State
from skirmish.rules.ground import Mask
from skirmish.ui.text import Span


@define(eq=False)
class Scene:
    state: State
    actual: State | None = None  # the battle as it is, when `state` is only a preview
    focus: Cell | None = None  # what the view keeps in sight
    also_show: Cell | None = None  # and this too, if both fit
    cursor: Cell | None = None
    cursor_role: str = "cursor"
    selected: int | None = None
    target: int | None = None
    lit: Mask | None = None  # the other cells are dim
    dots: Mask | None = None  # the cells that take a run
    washes: list[tuple[Mask, str]] = field(factory=list)  # backgrounds; a later one covers an earlier
    trail: dict[Cell, Span] = field(factory=dict)  # in a cell's second column, under units
    marks: dict[Cell, Span] = field(factory=dict)  # in both columns, over units
