"""These tests run against the installed wheel."""

import io
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pandas as pd
import pytest

Command = Callable[..., pd.DataFrame]


@pytest.fixture
def command(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Command:
    """Runs the wheel's `noisy-newton` in an empty folder, and reads what it prints."""
    monkeypatch.chdir(tmp_path)

    def run(*args: str) -> pd.DataFrame:
        program = Path(sys.executable).with_name("noisy-newton")
        text = subprocess.run(
            [program, *args], check=True, stdout=subprocess.PIPE, text=True
        ).stdout
        return pd.read_csv(io.StringIO(text or "none"))

    return run
