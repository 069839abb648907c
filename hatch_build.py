"""Compiles the catalogues into each wheel, as an installed site may not be able to write beside them."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        from robots.languages import compile_all

        build_data["artifacts"] += [Path(file).relative_to(self.root).as_posix() for file in compile_all()]
