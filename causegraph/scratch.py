"""Files that appear whole or not at all, and working folders that a killed process does not leave for good."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from causegraph.settings import settings


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as folder:
        yield Path(folder, path.name)
        os.replace(Path(folder, path.name), path)


@contextmanager
def working_folder() -> Iterator[Path]:
    """A folder in the cache, where there is more room than in /tmp. Folders whose owner died are deleted first."""
    root = settings().cache / "work"
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(root.with_suffix(".lock")):
        for other in root.iterdir():
            try:
                with FileLock(other / "owner", timeout=0):
                    shutil.rmtree(other, ignore_errors=True)
            except (Timeout, OSError):
                continue
        folder = Path(tempfile.mkdtemp(dir=root))
        owner = FileLock(folder / "owner", thread_local=False)
        owner.acquire()
    try:
        yield folder
    finally:
        owner.release()
        shutil.rmtree(folder, ignore_errors=True)
