import subprocess
import sys

import pytest

from tests.rule_sets import ROOT


@pytest.mark.ci
def test_the_example_properties_pass(tmp_path):
    options = ["-q", "-p", "no:cacheprovider", "--hypothesis-seed", "1"]
    command = [sys.executable, "-m", "pytest", *options, ROOT / "examples/test_properties.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "4 passed" in done.stdout, done.stdout
