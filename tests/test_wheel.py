"""The wheel holds everything, and works away from the checkout. Dependencies come from this environment."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_installed_wheel_judges_a_line(tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "--no-index", "--no-build-isolation", "-w", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    subprocess.run([*pip, "install", "--no-deps", "--no-index", "--target", site, wheel], check=True)
    assert (site / "narrator/models/reader/encoder.onnx").stat().st_size < 50_000_000

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(site)}
        return subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True, check=True
        ).stdout

    assert run("-c", "from narrator.files import bundled; print(bundled('lexicon'))").startswith(str(site))
    ruling = json.loads(
        run(site / "bin" / "narrator", "judge", "--json", "I swing from the chandelier and kick the trap")
    )
    assert (ruling["action"], ruling["stunt"]["feasibility"], ruling["stunt"]["level"]) == ("advance", "cinematic", 2)
