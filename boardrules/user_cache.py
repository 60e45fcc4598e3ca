"""Files that are costly to make and can always be made again: compiled kernels, and what bots have learnt."""

import os
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

_MOST_BYTES = 500_000_000
_CHECKSUM_BYTES = sha256().digest_size


def folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("BOARDRULES_CACHE") or user_cache_path("boardrules", appauthor=False))


@cache
def _library() -> bytes:
    """A digest of the library's own code and grammar, which a version number would not follow in a checkout."""
    package, found = Path(__file__).parent, sha256()
    grammars = (package / "_data" / "grammar", package.parent / "grammar")
    for file in (*sorted(package.rglob("*.py")), *sorted(next(filter(Path.is_dir, grammars)).glob("*.*"))):
        found.update(sha256(file.read_bytes()).digest())
    return found.digest()


def _path(kind: str, key: str) -> Path:
    return folder() / f"{sha256(_library() + key.encode('utf-8', 'surrogatepass')).hexdigest()}.{kind}.cached"


def read(kind: str, key: str) -> bytes | None:
    """What this version of the library wrote under a key, unless it is missing or damaged."""
    path = _path(kind, key)
    try:
        whole = path.read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)
    checksum, content = whole[:_CHECKSUM_BYTES], whole[_CHECKSUM_BYTES:]
    return content if sha256(path.name.encode() + content).digest() == checksum else None


def write(kind: str, key: str, content: bytes) -> None:
    """Another process sees all of the file or none. Where nothing can be written, the work is only done again."""
    path = _path(kind, key)
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=path.parent, suffix=".partial.cached", delete=False) as file:
            file.write(sha256(path.name.encode() + content).digest() + content)
        os.replace(file.name, path)
        _prune(path.parent)


def _prune(cached: Path) -> None:
    """Removes those of our files that have gone longest unused."""
    files = sorted(((file.stat(), file) for file in cached.glob("*.cached")), key=lambda one: -one[0].st_mtime)
    total = 0
    for about, file in files:
        total += about.st_size
        if total > _MOST_BYTES:
            file.unlink(missing_ok=True)
