"""The player's named forces: one file each, in a folder beside the saves."""

import json
import re
import unicodedata
from itertools import count
from pathlib import Path

from attrs import frozen

from skirmish import codec
from skirmish.catalog.catalog import Catalog
from skirmish.catalog.text_files import read_text
from skirmish.errors import SkirmishError, spelt
from skirmish.model.design import Pick
from skirmish.storage.atomic import write_atomically

FOLDER = "forces"
LONGEST_NAME = 30


@frozen
class Force:
    name: str
    units: tuple[Pick, ...]


@frozen
class SavedForce:
    """One with a `problem` has no units. Its file is left as it is, since a mod or a repair may bring it back."""

    path: Path
    name: str
    units: tuple[Pick, ...] = ()
    problem: str | None = None


def tidied(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


class ForceFolder:
    def __init__(self, saves: Path, catalog: Catalog) -> None:
        self._path, self._catalog = saves / FOLDER, catalog

    def forces(self) -> list[SavedForce]:
        return sorted(map(self._read, self._path.glob("*.json")), key=lambda force: (force.name.casefold(), force.path))

    def named(self, name: str) -> SavedForce | None:
        """The force that saving under this name would replace. One with a problem is never replaced."""
        wanted = tidied(name).casefold()
        return next((force for force in self.forces() if force.name.casefold() == wanted and not force.problem), None)

    def save(self, force: Force) -> Force:
        force = Force(tidied(force.name), force.units)
        if not force.name:
            raise SkirmishError("A force needs a name.")
        path = old.path if (old := self.named(force.name)) else self._free_path(force.name)
        try:
            self._path.mkdir(parents=True, exist_ok=True)
            write_atomically(path, json.dumps(codec.write(force), indent=2, ensure_ascii=False) + "\n")
        except OSError as error:
            raise SkirmishError(f"Cannot save in {self._path}: {error.strerror}.") from None
        return force

    def delete(self, force: SavedForce) -> None:
        try:
            force.path.unlink(missing_ok=True)
        except OSError as error:
            raise SkirmishError(f"Cannot delete {force.path}: {error.strerror}.") from None

    def _free_path(self, name: str) -> Path:
        """The name is kept inside the file, so the file's own need only be safe everywhere."""
        stem = "-".join(["force", *re.findall("[a-z0-9]+", name.lower())])
        paths = (self._path / (f"{stem}.json" if n == 1 else f"{stem}-{n}.json") for n in count(1))
        return next(path for path in paths if not path.exists())

    def _read(self, path: Path) -> SavedForce:
        try:
            force = codec.read(json.loads(read_text(path)), Force)
        except (SkirmishError, codec.DataError, ValueError, RecursionError) as error:
            cause = str(error).removeprefix(str(path)).strip(":,. ")
            return SavedForce(path, path.name, problem=f"{path.name} is damaged: {cause}.")
        name = tidied(force.name) or path.name
        if not force.units:
            return SavedForce(path, name, problem=f"{path.name} lists no units.")
        try:
            return SavedForce(path, name, tuple(map(self._known, force.units)))
        except SkirmishError as error:
            return SavedForce(path, name, problem=f"It needs content that is not loaded, perhaps a mod's. {error}")

    def _known(self, pick: Pick) -> Pick:
        catalog = self._catalog
        return Pick(
            spelt("machine", pick.machine, catalog.machines),
            pick.weapons and tuple(spelt("weapon", weapon, catalog.weapons) for weapon in pick.weapons),
            None if pick.pilot is None else spelt("pilot", pick.pilot, catalog.pilots),
        )
