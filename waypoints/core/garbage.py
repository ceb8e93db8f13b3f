"""Pauses Python's garbage collector.

Loading makes millions of objects that last, and searching them for garbage would take 40% of its time.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            # One pass moves the new objects to the oldest generation. Left alone, the collector would take
            # two.
            gc.collect(1)
            gc.enable()
