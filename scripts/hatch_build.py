"""The hatchling hook that puts the Node bundles into a wheel, or beside the sources for an editable install."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface[Any]):
    _output: TemporaryDirectory[str] | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        command = [sys.executable, str(Path(self.root, "scripts", "node_tools.py"))]
        if version != "editable":
            # A folder of its own keeps a checkout's earlier builds out of the wheel.
            self._output = TemporaryDirectory(prefix="golem-bundle-")
            command.append(self._output.name)
            build_data["force_include"][self._output.name] = "golem_mcp/_bundle"
        subprocess.run(command, check=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._output:
            self._output.cleanup()
