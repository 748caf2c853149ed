"""The folders in which compiled kernels are kept. Nothing here imports Numba."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile

from parlour.core import folders

#: Builds of one kernel that are kept, so that two installations do not keep evicting each other.
_KEPT = 3
_SEAL = "seal"


def is_warm(kernel: str) -> bool:
    """Whether the kernel can be loaded without compiling."""
    try:
        folder = _folder(kernel)
        return _is_sealed(folder) and os.access(folder, os.W_OK)
    except OSError:
        return False


@contextmanager
def opened(kernel: str) -> Iterator[Path]:
    """The kernel's folder, either sound or empty, for this process alone. Raises `OSError`."""
    from filelock import FileLock  # slow to import, and the window only asks `is_warm`

    folder = _folder(kernel)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / "lock"):
        if folder.exists() and not _is_sealed(folder):
            shutil.rmtree(folder)  # Numba would run damaged machine code without a second look
        folder.mkdir(exist_ok=True)
        TemporaryFile(dir=folder).close()  # where it cannot write, Numba quietly picks another folder
        yield folder
        _seal(folder)
        _drop_old_builds(folder.parent)


def _folder(kernel: str) -> Path:
    """Named by all that goes into the machine code: Numba notices edits in only one of these files."""
    module, _colon, name = kernel.split()[0].partition(":")  # its numbers change no code
    spec = find_spec(module)
    if spec is None or spec.origin is None:
        raise FileNotFoundError(module)
    shared, own = Path(__file__).parent.parent, Path(spec.origin).parent
    sources = _digest([*shared.rglob("*.py"), *own.glob("*.py")])
    build = sha256(f"{sources} {shared!a} {sys.version} {version('numba')}".encode()).hexdigest()
    return folders.cache().absolute() / "kernels" / name / build[:16]


def _digest(files: Iterable[Path]) -> str:
    return sha256(b"".join(sha256(file.read_bytes()).digest() for file in sorted(files))).hexdigest()


def _contents(folder: Path) -> bytes:
    return _digest(folder.rglob("*.nb[ci]")).encode()


def _is_sealed(folder: Path) -> bool:
    seal = folder / _SEAL
    return seal.is_file() and seal.read_bytes() == _contents(folder)


def _seal(folder: Path) -> None:
    if not _is_sealed(folder):
        (folder / _SEAL).write_bytes(_contents(folder))
    os.utime(folder)


def _drop_old_builds(parent: Path) -> None:
    builds = [path for path in parent.iterdir() if path.is_dir()]
    for build in sorted(builds, key=lambda path: path.stat().st_mtime)[:-_KEPT]:
        shutil.rmtree(build, ignore_errors=True)
