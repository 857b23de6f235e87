"""The manual's page for each kind of content."""

from collections.abc import Iterable

from skirmish.catalog.catalog import Catalog
from skirmish.model.content import Machine, Pilot, Rules, RuleSet, Terrain, Weapon
from skirmish.model.design import Faction, Size
from skirmish.model.mission import Condition, Deployment, Edges, Role, Scenario
from skirmish.model.traits import Trait, TraitRef
from skirmish.rules import mission_text
from skirmish.rules.rules_text import describe
from skirmish.ui.battle import sheets
from skirmish.ui.text import Line, indented, paragraph, signed, wrap

EDGES = {Edges.LONG: "on the long edges", Edges.SHORT: "on the short edges", Edges.CORNERS: "in opposite corners"}


def mission_lines(rules: Rules, width: int) -> list[Line]:
    """A battle's scenario and conditions."""
    conditions = [_fact(f"{c.name}.", mission_text.describe_condition(c), width) for c in rules.conditions]
    return _spaced(_mission(rules, rules.scenario, width), [line for lines in conditions for line in lines])


class Entries:
    """Lays entries out for one width. Each method takes an entry of the table that it is named for."""

    def __init__(self, catalog: Catalog, rules: Rules, width: int) -> None:
        self._catalog, self._rules, self._width = catalog, rules, width

    def _fact(self, lead: str, words: object) -> list[Line]:
        return _fact(lead, words, self._width)

    def _text(self, words: str, role: str = "text") -> list[Line]:
        return paragraph(words, self._width, role)

    def _list(self, lead: str, names: Iterable[str]) -> list[Line]:
        return self._fact(lead, ", ".join(names))

    def _figures(self, **figures: int) -> list[Line]:
        spans = [span for name, n in figures.items() for span in ((f"{name} ", "faint"), (f"{n}  ", "strong"))]
        return wrap(spans, self._width)

    def _traits(self, refs: tuple[TraitRef, ...]) -> list[Line]:
        return sheets.trait_lines(self._rules, refs, self._width)

    def machine(self, machine: Machine) -> list[Line]:
        faction, weapons = self._catalog.factions.get(machine.faction), self._catalog.weapons
        figures = self._figures(Structure=machine.structure, Armor=machine.armor, Strength=machine.strength)
        for name, mode in (("On foot", machine.ground), ("In flight", machine.flight)):
            if mode:
                figures += self._fact(f"{name}:", f"Mobility {mode.mobility}, Speed {mode.speed}")
        arms = self._list("Stock:", (weapons[name].name for name in machine.stock))
        if faction:
            arms += self._list(f"{machine.slots} slots for:", (weapons[name].name for name in machine.mounts))
            arms += self._fact("Price:", f"{machine.price} RP bare; {machine.rp} RP armed, under classic rules")
        role = f"{machine.role}, {f'of {faction.name}' if faction else 'fielded only by missions'}."
        return _spaced(self._text(role), figures, self._traits(machine.traits), arms)

    def weapon(self, weapon: Weapon) -> list[Line]:
        stocked = (machine.name for machine in self._catalog.machines.values() if weapon.id in machine.stock)
        facts = self._list("Class:", weapon.classes) + self._list("Stock on:", stocked)
        if weapon.built_in:
            facts += self._text("Every machine has it.")
        else:
            facts += self._fact("Slots:", weapon.size) + self._fact("Price:", f"{weapon.price} RP")
        return _spaced(self._text(sheets.weapon_figures(weapon)), self._traits(weapon.traits), facts)

    def trait(self, trait: Trait) -> list[Line]:
        catalog = self._catalog
        bearers = {
            "Weapons:": [(w.name, w.traits) for w in catalog.weapons.values()],
            "Machines:": [(m.name, m.traits) for m in catalog.machines.values()],
            "Pilots:": [(p.name, p.skills) for p in catalog.pilots.values()],
            "Conditions:": [
                (c.name, sum((day.traits for day in c.weather), c.traits)) for c in catalog.conditions.values()
            ],
            "Every unit, under these rules:": [(r.name, r.traits) for r in catalog.rulesets.values()],
        }
        found = [
            line
            for lead, entries in bearers.items()
            for line in self._list(lead, (name for name, refs in entries if any(ref.id == trait.id for ref in refs)))
        ]
        return _spaced(self._text(describe(self._rules, trait)), found)

    def terrain(self, terrain: Terrain) -> list[Line]:
        patch = [[((terrain.glyph + (terrain.glyph if terrain.blocks_sight else " ")) * 6, terrain.look)]] * 2
        facts = self._text(f"{sheets.terrain_facts(terrain).capitalize()}.")
        if wrecked := self._rules.terrain.get(terrain.wrecked_glyph or ""):
            facts += self._text(f"A wreck turns it into {wrecked.name.lower()}.")
        return _spaced(patch, facts)

    def pilot(self, pilot: Pilot) -> list[Line]:
        figures = self._figures(Piloting=pilot.piloting, Combat=pilot.combat, Intelligence=pilot.intelligence)
        figures += self._figures(Persona=pilot.persona, Fortitude=pilot.fortitude)
        return _spaced(figures, self._traits(pilot.skills), self._fact("Price:", f"{pilot.price} RP"))

    def scenario(self, scenario: Scenario) -> list[Line]:
        facts = self._list("Conditions:", (self._catalog.conditions[name].name for name in scenario.conditions))
        if scenario.deployment:
            facts += self._fact("Deployment:", self._catalog.deployments[scenario.deployment].name)
        if scenario.stretch:
            facts += self._text("A larger map gives it more turns.", "faint")
        return _spaced(_mission(self._rules, scenario, self._width), facts)

    def condition(self, condition: Condition) -> list[Line]:
        conditions = self._catalog.conditions
        weather = [
            line
            for day in condition.weather
            for line in ([(day.name, "strong")], *(indented(row, 2) for row in self._narrower(day.traits)))
        ]
        clashes = [c.name for c in conditions.values() if c.id in condition.excludes or condition.id in c.excludes]
        facts = self._list("Comes with:", (conditions[name].name for name in condition.includes))
        facts += self._list("Cannot go with:", clashes) + self._list("Machines that stay home:", condition.stay_home)
        words = mission_text.describe_condition(condition)
        waves = self._text(mission_text.describe_waves(self._rules, Role())) if condition.waiting else []
        return _spaced(self._text(words), waves, self._traits(condition.traits), weather, facts)

    def _narrower(self, refs: tuple[TraitRef, ...]) -> list[Line]:
        return sheets.trait_lines(self._rules, refs, self._width - 2)

    def deployment(self, deployment: Deployment) -> list[Line]:
        return self._text(
            f"The sides deploy {EDGES[deployment.edges]} of the map, each in an area {deployment.width} cells by "
            f"{deployment.depth}, or larger if its force needs the room."
        )

    def size(self, size: Size) -> list[Line]:
        side, budget = size.largest_side, size.largest_budget
        facts = self._fact("Map:", f"{size.width}×{size.height}" + (f", up to {side}×{side}" if side else ""))
        facts += self._fact("Units a side:", f"{size.fewest_units} to {size.most_units}")
        facts += self._fact("Budget:", f"{size.budget} RP" + (f", up to {budget}" if budget else ""))
        facts += self._fact("Takes:", f"about {size.minutes} minutes")
        squadrons = f"Units come in squadrons of {size.squadron}, which share a letter and move together."
        return _spaced(facts, self._text(squadrons) if size.squadron > 1 else [])

    def faction(self, faction: Faction) -> list[Line]:
        machines = [machine for machine in self._catalog.machines.values() if machine.faction == faction.id]
        return _spaced(self._text(faction.about), [row for m in machines for row in self._fact(f"{m.name}:", m.role)])

    def ruleset(self, ruleset: RuleSet) -> list[Line]:
        moves = "The sides alternate" if ruleset.alternate_moves else "One whole side, then the other"
        bands = (f"{signed(band.hit)} over {band.over}" for band in ruleset.range_bands)
        facts = self._fact("Movement:", moves) + self._list("Range, to hit:", bands)
        facts += self._fact("Short range:", f"{ruleset.short_range} or less")
        facts += self._fact("The centre:", "scores" if ruleset.score_ground else "scores nothing")
        facts += self._fact("Prices:", "one for an armed machine" if ruleset.printed_prices else "part by part")
        return _spaced(facts, self._traits(ruleset.traits))


def _mission(rules: Rules, scenario: Scenario, width: int) -> list[Line]:
    goals = []
    for number, objective in enumerate(scenario.objectives, 1):
        lead = f"{number}." if len(scenario.objectives) > 1 else "Goal:"
        goals += _fact(lead, mission_text.describe_objective(rules, objective), width)
    facts = paragraph(mission_text.describe_length(scenario), width)
    defender = scenario.defender
    roles = {"Attacker:": scenario.attacker, "Defender:": defender} if defender else {"Each side:": scenario.attacker}
    for name, role in roles.items():
        words = [f"{role.goal}."] if role.goal and defender else []
        words += [f"Its budget is {role.budget}%."] * (role.budget != 100)
        words += [mission_text.describe_waves(rules, role)] * bool(role.waiting or role.starting_groups)
        facts += _fact(name, " ".join(words), width)
        facts += sheets.trait_lines(rules, tuple(ref for ref in role.traits if ref.id in rules.traits), width)
    return _spaced(paragraph(scenario.brief, width), goals, facts)


def _fact(lead: str, words: object, width: int) -> list[Line]:
    """Nothing, if there is nothing to say."""
    return wrap([(f"{lead} ", "dusk"), (str(words), "text")], width, 2) if words != "" else []


def _spaced(*blocks: list[Line]) -> list[Line]:
    return [line for block in blocks if block for line in ([], *block)][1:]
