"""Public sources by name: where each is, its checksum and its licence."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from causegraph.errors import InputError
from causegraph.loaders.files import sha256
from causegraph.options import option
from causegraph.progress import log, progress
from causegraph.settings import settings

STARTER, WRITTEN, COMMONSENSE = "starter", "model-written", "commonsense"


class Packaged(NamedTuple):
    path: Path  # in CausalNet's format
    licence: str


_DATA = Path(str(files("causegraph.data")))
PACKAGED = {  # the sources of a new home
    STARTER: Packaged(_DATA / "starter.parquet", "CC BY-SA 4.0"),
    WRITTEN: Packaged(_DATA / "model-written.tsv", "MIT"),
}


@dataclass(frozen=True)
class Download:
    path: str  # below CAUSEGRAPH_DATA, or the cache's data folder
    url: str
    sha256: str
    size: int
    member: str | None = None  # the file inside the archive at `url`
    beside: bool = False  # needed next to another file, and not read by itself


@dataclass(frozen=True)
class Entry:
    name: str
    about: str
    licence: str
    address: str
    format: str
    research_only: bool = False
    starter_weight: float = 0
    downloads: list[Download] = field(default_factory=list)  # none where the address could not be checked


@cache
def catalogue() -> dict[str, Entry]:
    entries = tomllib.loads((_DATA / "catalogue.toml").read_text(encoding="utf-8"))
    return {
        name: Entry(name, **entry | {"downloads": [Download(**file) for file in entry.get("downloads", [])]})
        for name, entry in entries.items()
    }


def data_folder(given: str | PathLike[str] | None = None) -> Path:
    """The folder with the public benchmarks, which the experiments read."""
    if not (folder := Path(given) if given else settings().data):
        raise InputError("The benchmarks' files are not packaged. Set CAUSEGRAPH_DATA to their folder.")
    return folder


def _download(download: Download, target: Path) -> None:
    import zipfile

    import pooch

    from causegraph.scratch import whole_file

    log.info("Downloading %s (%.1f MB)", download.path, download.size / 1e6)
    with whole_file(target) as partial, progress(download.path):
        try:
            pooch.HTTPDownloader(timeout=60, chunk_size=1 << 16)(download.url, str(partial), None)
            if download.member:
                with zipfile.ZipFile(partial) as archive:
                    content = archive.read(download.member)
                partial.write_bytes(content)
        except (OSError, KeyError, zipfile.BadZipFile) as error:
            raise InputError(
                f"{download.url} cannot be downloaded ({type(error).__name__}). Check the network, "
                f"or set CAUSEGRAPH_DATA to a folder that holds {download.path}."
            ) from None
        _verify(download, partial)


def _verify(download: Download, path: Path) -> None:
    if sha256([path]) != download.sha256:
        raise InputError(
            f"{path} is not the published {download.path}: its checksum differs. "
            "Delete it to fetch it again, or load it by its path."
        )


def fetch(entry: Entry, *, accept_licence: bool = False) -> list[Path]:
    """An entry's files, from CAUSEGRAPH_DATA, the cache or the network, in that order."""
    if entry.research_only and not accept_licence:
        raise InputError(
            f"{entry.name} is for research only ({entry.licence}). "
            f"Read its terms at {entry.address}, and pass {option('accept_licence', True)} if you agree."
        )
    if not entry.downloads:
        raise InputError(
            f"The download address of {entry.name} has not been checked, so it is not fetched for you. Get the file "
            f"from {entry.address} and run: causegraph load FILE --format {entry.format} --name {entry.name}"
        )
    config, paths = settings(), []
    for download in entry.downloads:
        path = config.cache / "data" / download.path
        if config.data and (config.data / download.path).exists():
            path = config.data / download.path
        if not path.exists():
            _download(download, path)
        _verify(download, path)
        if not download.beside:
            paths.append(path)
    return paths
