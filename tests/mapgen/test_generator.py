import time
from itertools import product

import pytest
from attrs import evolve

from skirmish.catalog.loader import built_in
from skirmish.errors import SkirmishError
from skirmish.mapgen.generator import generate
from skirmish.model.design import Feature, Shape
from skirmish.model.grid import DIRECTIONS
from skirmish.rules.deployment import deployment_areas

RULES = built_in().rules()
CASES = list(product(built_in().biomes.values(), [(26, 18), (32, 32)]))


def made(biome, size, seed):
    return generate(RULES, biome, *size, deployment_areas(built_in().deployments["distant"], *size), seed)


def cells(board, wanted):
    return {(x, y) for y, row in enumerate(board.rows) for x, glyph in enumerate(row) if wanted(RULES.terrain[glyph])}


def test_a_seed_always_gives_the_same_map_and_another_seed_another():
    biome, size = CASES[0]
    assert made(biome, size, 7) == made(biome, size, 7) != made(biome, size, 8)


@pytest.mark.parametrize(("biome", "size"), CASES, ids=lambda case: getattr(case, "id", case))
def test_a_map_is_connected_and_about_a_quarter_shelter_in_clumps(biome, size):
    shares = []
    for seed in range(6):
        board = made(biome, size, seed)
        passable = cells(board, lambda terrain: terrain.going)
        edge = [min(passable)]
        reached = set(edge)
        for x, y in edge:
            for dx, dy in DIRECTIONS:
                near = (x + dx, y + dy)
                if near in passable and near not in reached and {(x + dx, y), (x, y + dy)} & passable:
                    reached.add(near)
                    edge.append(near)
        assert reached == passable
        assert {
            cell for area in deployment_areas(built_in().deployments["distant"], *size) for cell in area.cells()
        } <= passable
        shelter = cells(board, lambda terrain: terrain.cover or terrain.blocks_sight)
        alone = [(x, y) for x, y in shelter if not any((x + dx, y + dy) in shelter for dx, dy in DIRECTIONS)]
        assert len(alone) < len(shelter) / 10
        shares.append(len(shelter) / (size[0] * size[1]))
    assert 0.18 < sum(shares) / len(shares) < 0.32


def test_a_biome_with_no_way_across_is_refused():
    walled = evolve(CASES[0][0], features=(Feature(Shape.STREETS, "lava", size=5),))
    with pytest.raises(SkirmishError, match="no way across"):
        made(walled, (26, 18), 1)


@pytest.mark.parametrize("biome", built_in().biomes.values(), ids=lambda biome: biome.id)
def test_the_largest_map_is_made_at_once(biome):
    start = time.process_time()
    made(biome, (64, 64), 1)
    assert time.process_time() - start < 0.3
