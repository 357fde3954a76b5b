"""Compiled templates are kept beside Python's own bytecode, since compiling takes longer than most commands."""

from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket, FileSystemBytecodeCache


class CompiledTemplates(FileSystemBytecodeCache):
    """Where the folder can't be written, they are compiled in every run."""

    def __init__(self, module: str) -> None:
        """`module` is the file that sets Jinja's options, which are compiled in."""
        super().__init__(str(Path(cache_from_source(module)).parent), "template-%s.pyc")
        self._compiler = f"{jinja2.__version__} {Path(module).stat().st_mtime_ns}"

    def get_source_checksum(self, source: str) -> str:
        return super().get_source_checksum(f"{self._compiler}\n{source}")

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):  # a damaged file is made again
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)
