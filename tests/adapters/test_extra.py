import subprocess
import sys

import pytest


def python(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)


def test_the_library_imports_no_numpy():
    script = "import sys, boardrules, boardrules.adapters; boardrules.load('oasis').start(2); print(*sys.modules)"
    modules = python(script).stdout.split()
    assert "boardrules.adapters" in modules
    assert not {"numpy", "pyspiel", "pettingzoo"} & set(modules)


@pytest.mark.parametrize(("adapter", "missing"), [("openspiel", "pyspiel"), ("pettingzoo", "numpy")])
def test_without_the_extra_an_adapter_says_what_to_install(adapter, missing):
    done = python(f"import sys; sys.modules[{missing!r}] = None; import boardrules.adapters.{adapter}")
    assert done.stderr.strip().endswith(f"needs `{missing}`: install it with `pip install 'boardrules[rl]'`")
