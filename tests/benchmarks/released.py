"""The released library, to measure against."""

import subprocess
import tarfile
import tempfile
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RELEASED = "8c695cb"


@contextmanager
def released_checkout():
    """A folder with the files of that commit, which come from git."""
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=BytesIO(subprocess.check_output(["git", "archive", RELEASED], cwd=ROOT))) as files:
            files.extractall(folder, filter="data")
        yield Path(folder)
