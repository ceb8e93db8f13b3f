"""Writes a file so that a failure never leaves half of it. Every lasting file is written through here."""

import errno
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from waypoints.core.confinement import real


def write_file(path: Path, contents: bytes | str) -> None:
    """Writes the file so that, even after a failure, it is wholly old or wholly new. Raises OSError."""
    target = real(path)
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise OSError(errno.EACCES, os.strerror(errno.EISDIR if target.is_dir() else errno.EACCES))
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(contents.encode() if isinstance(contents, str) else contents)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
