"""Setting up a battle by hand, with a preview of its map."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any

from attrs import evolve

from skirmish.ai.bots import bots
from skirmish.errors import SkirmishError
from skirmish.model.design import Pick
from skirmish.model.mission import Edges
from skirmish.model.record import Request
from skirmish.play import forces
from skirmish.play.mission import Mission, mission_for
from skirmish.play.setup import LARGEST_SEED, new_record, random_seed
from skirmish.rules.mission_text import describe_length
from skirmish.storage.forces import Force, ForceFolder
from skirmish.ui.keys import Command
from skirmish.ui.page import Drawing
from skirmish.ui.screens.builder import BuilderScreen
from skirmish.ui.screens.conditions import ConditionsScreen
from skirmish.ui.screens.draft import Draft
from skirmish.ui.screens.menu import Item, MenuPage, turned
from skirmish.ui.screens.preview import draw_field, draw_forces
from skirmish.ui.text import beside, indented, paragraph

MENU_WIDTH = 43
NOTE_ROWS = 3
BUDGET_STEP = 1000
ROLLED = "Rolled from the seed."
OPPONENTS = "A level plays to win. Random, rusher and camper are sparring partners."
RULES = "Classic is the tabletop as printed: a whole side moves at once, the centre scores nothing, prices are uneven."
PILOTS = "A cinematic pilot who fails to eject may live through it. A gritty one does not."


class CustomBattleScreen(MenuPage):
    HEADING = "Custom battle"
    LABEL_WIDTH = 12

    def __init__(self) -> None:
        super().__init__()
        catalog = self._catalog = self.game.catalog
        self._folder = ForceFolder(self.game.saves.path, catalog)
        self._force: Force | None = None
        self._unsaved: Force | None = None
        self._record_for = lru_cache(maxsize=16)(partial(new_record, catalog))
        self._request = Request(
            seed=random_seed(),
            size=next(iter(catalog.sizes)),
            scenario=next(iter(catalog.scenarios)),
            opponent=next(iter(catalog.profiles)),
            roll_mission=True,
        )
        self._mission = self._mission_for(self._request)

    def _mission_for(self, request: Request) -> Mission:
        return mission_for(self._catalog, request, request.seed or 0)

    def _change(self, **changes: Any) -> None:
        """A mission whose own conditions clash with the chosen ones drops those, and says so."""
        request = evolve(self._request, **changes)
        try:
            self._mission = self._mission_for(request)
        except SkirmishError as error:
            self.message, request = f"{error} Your conditions are cleared.", evolve(request, conditions=())
            self._mission = self._mission_for(request)
        self._request = request

    def items(self) -> list[Item]:
        catalog, request, scenario = self._catalog, self._request, self._mission.rules.scenario
        brief = f"{scenario.brief} {describe_length(scenario)}"
        missions = {s.id: s.name for s in catalog.scenarios.values()} | {None: f"Any: {scenario.name}"}
        opponents = {name: name.capitalize() for name in bots(catalog.profiles, 0)}
        return [
            Item("Start the battle", self._start, about=brief, verb="start"),
            self._choice("Mission", "scenario", missions, brief),
            self._role(),
            *self._size_and_budget(),
            self._ground(),
            self._deployment(),
            self._conditions(),
            self._faction("Your side", "faction") if self._force is None else self._force_side(self._force),
            self._your_force(),
            self._faction("Enemy", "enemy"),
            self._choice("Opponent", "opponent", opponents, OPPONENTS),
            self._choice("Rules", "classic", {False: "Standard", True: "Classic"}, RULES),
            self._choice("Pilots", "gritty", {False: "Cinematic", True: "Gritty"}, PILOTS),
            self._setting(
                "Seed",
                str(request.seed),
                lambda by: self._change(seed=((request.seed or 0) + by) % LARGEST_SEED),
                "The same choices and seed always give the same battle. Type digits to set it.",
            ),
        ]

    def _setting(self, label: str, value: str, turn: Callable[[int], object] | None, about: str) -> Item:
        return Item(label, self._start, value=value, turn=turn, about=about, verb="start")

    def _choice(self, label: str, key: str, values: Mapping[Any, str], about: str) -> Item:
        now = getattr(self._request, key)
        return self._setting(label, values[now], lambda by: self._change(**{key: turned(list(values), now, by)}), about)

    def _role(self) -> Item:
        mission = self._mission
        if not mission.rules.scenario.sided:
            return self._setting("Role", "Same for both", None, "In this mission both sides have the same goal.")
        roles = {None: f"Any: {'defend' if mission.attacker else 'attack'}", True: "Attack", False: "Defend"}
        about = f"You: {mission.role(0).goal.lower()}. The enemy: {mission.role(1).goal.lower()}."
        return self._choice("Role", "attacking", roles, about)

    def _size_and_budget(self) -> Iterator[Item]:
        sizes, size, limits = self._catalog.sizes, self._mission.size, self._mission.limits(0)
        yield self._setting(
            "Size",
            f"{size.name}, {size.minutes} min",
            lambda by: self._change(size=turned(list(sizes), size.id, by), budget=None),
            f"{size.fewest_units} to {size.most_units} units a side. A generated map is {size.width}×{size.height}.",
        )
        about = f"In this mission you have {limits.budget} RP for machines, weapons and pilots."
        if size.largest_budget is None:
            yield self._setting("Budget", f"{size.budget} RP", None, f"{about} This size has a fixed budget.")
            return
        budgets = [*range(sizes[size.id].budget, size.largest_budget, BUDGET_STEP), size.largest_budget]
        yield self._setting(
            "Budget",
            f"{size.budget} RP",
            lambda by: self._change(budget=turned(budgets, size.budget, by)),
            f"{about} The map grows with the budget.",
        )

    def _ground(self) -> Item:
        grounds: dict[tuple[str | None, str | None], str] = {(None, None): "Any"}
        grounds |= {(biome.id, None): biome.name for biome in self._catalog.biomes.values()}
        grounds |= {(None, drawn.id): f"Map: {drawn.name}" for drawn in self._catalog.maps.values()}
        now = self._request.biome, self._request.map

        def turn(by: int) -> None:
            biome, drawn = turned(list(grounds), now, by)
            self._change(biome=biome, map=drawn)

        about = "A biome gives a new map for every seed. The drawn maps, which follow the biomes, never change."
        return self._setting("Ground", grounds[now], turn, about)

    def _deployment(self) -> Item:
        now = self._mission.deployment
        ways = {None: f"Usual: {now.name.lower()}"} | {way.id: way.name for way in self._catalog.deployments.values()}
        where = "in opposite corners" if now.edges is Edges.CORNERS else f"on the {now.edges} edges"
        return self._choice("Deployment", "deployment", ways, f"The sides start {where}.")

    def _conditions(self) -> Item:
        rules = self._mission.rules

        def choose() -> None:
            fixed, chosen = rules.scenario.conditions, self._request.conditions
            self.game.push_screen(ConditionsScreen(fixed, chosen, lambda names: self._change(conditions=names)))

        value = ", ".join(condition.name for condition in rules.conditions) or "None"
        about = rules.conditions[0].about if len(rules.conditions) == 1 else f"{value}. Enter opens the list."
        return Item("Conditions", choose, value=value, about=about, verb="open the list", role="strong")

    def _faction(self, label: str, key: str) -> Item:
        factions, now = self._catalog.factions, getattr(self._request, key)
        values = {None: "Any"} | {faction.id: faction.name for faction in factions.values()}
        return self._choice(label, key, values, factions[now].about if now else ROLLED)

    def _force_side(self, force: Force) -> Item:
        faction = self._catalog.factions.get(self._catalog.machines[force.units[0].machine].faction)
        return self._setting("Your side", faction.name if faction else "None", None, "Your force decides this.")

    def _your_force(self) -> Item:
        return Item(
            "Your force",
            self._build,
            value="Rolled" if self._force is None else self._force.name or "Unsaved force",
            turn=self._turn_force,
            about="Enter opens the force builder. Left and right step through the forces that you have saved.",
            verb="build",
            role="bad" if self._fault() else "",
        )

    def _turn_force(self, by: int) -> None:
        saved = [Force(force.name, force.units) for force in self._folder.forces() if not force.problem]
        self._force = turned(list(dict.fromkeys([None, self._unsaved, *saved])), self._force, by)

    def _build(self) -> str | None:
        try:
            force = self._force or Force("", self._rolled())
        except SkirmishError as error:
            return str(error)
        self.game.push_screen(BuilderScreen(Draft(self._catalog, self._mission.limits(0), force), self._take))
        return None

    def _rolled(self) -> tuple[Pick, ...]:
        """The force that the preview shows, as picks."""
        weapons = self._catalog.weapons
        return tuple(
            Pick(unit.machine, tuple(m.weapon for m in unit.mounts if not weapons[m.weapon].built_in), unit.pilot.id)
            for unit in self._record_for(self._request).state.units
            if unit.side == 0 and not unit.asset
        )

    def _take(self, force: Force, saved: bool) -> None:
        self._force = force if saved else Force("", force.units)
        self._unsaved = None if saved else self._force

    def _fault(self) -> str | None:
        faults = self._force and forces.faults(self._catalog, self._mission.limits(0), self._force.units)
        return f"Your force cannot launch. {faults[0]}" if faults else None

    def _whole_request(self) -> Request:
        return evolve(self._request, force=self._force.units if self._force else None)

    def _start(self) -> str | None:
        return self.game.start_battle(self._whole_request())

    def commands(self) -> Iterator[Command]:
        if self.current().label == "Seed":
            seed = self._request.seed or 0
            for digit in range(10):
                yield Command((str(digit),), partial(self._change, seed=(seed * 10 + digit) % LARGEST_SEED))
            yield Command(("backspace",), partial(self._change, seed=seed // 10))
        yield from super().commands()

    def extras(self) -> Iterator[Command]:
        yield Command(("f",), self._build, "force")
        yield Command(("r",), lambda: self._change(seed=random_seed()), "new seed")

    def draw(self) -> Drawing:
        """The battle is made here and not at each key, so that a burst of keys makes one map."""
        width, height = self.room.width - 2, self.room.height - 2 - NOTE_ROWS
        problem, record = self._fault(), None
        try:
            record = self._record_for(self._request if problem else self._whole_request())
        except SkirmishError as error:
            problem = str(error)
        left = [[], *self.menu_lines(2, MENU_WIDTH, height - 4), []]
        left += draw_forces(record, MENU_WIDTH) if record and not problem else [[], []]
        right = draw_field(record, width - MENU_WIDTH - 2, height) if record else []
        note = self.note(width)
        if problem and not self.message:
            note = [*paragraph(problem, width, "bad"), *note]
        body = beside(left, MENU_WIDTH + 2, right)[:height] + [[]] * (len(note) < NOTE_ROWS) + note
        corner = f"{record.place}, {record.state.board.width}×{record.state.board.height}" if record else ""
        return self.framed(self.HEADING, [indented(line, 1) for line in body], corner)
