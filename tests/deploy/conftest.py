import os
import subprocess

import pytest

from tests import needs

DEPLOY = needs.ROOT / "deploy"


@pytest.fixture
def compose():
    """`compose(NAME=value)`: what Compose's own program makes of the file, given example.env and these values."""

    def config(**variables):
        command = [needs.program("docker-compose"), "--env-file", "example.env", "--file", "compose.yaml", "config"]
        environment = {"PATH": os.defpath, **variables}
        return subprocess.run(command, cwd=DEPLOY, env=environment, capture_output=True, text=True)

    return config
