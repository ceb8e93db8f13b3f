"""Makes the requests that the studio's page does, without a server."""

import copy
import difflib
from functools import partial

from waypoints.tools.studio.api import EDITS, Api
from waypoints.tools.studio.studio import Studio
from waypoints.tools.studio.things import Thing


def hall(*path):
    return Thing("scenes/hall.yaml", path)


class Desk:
    def __init__(self, folder, scratch):
        self.folder, self.studio = folder, Studio(folder, scratch)
        self.api, self.at_first = Api(self.studio), self.contents()

    def __getattr__(self, request):
        return partial(EDITS[request], self.studio.editor) if request in EDITS else getattr(self.api, request)

    @property
    def game(self):
        return self.studio.workspace.game

    @property
    def world(self):
        self.studio.playing.finish_moves()
        return self.studio.playing.world

    def fill_in(self, thing, change=None, **keys):
        after = copy.deepcopy(before := self.form(thing)["data"])
        (change or (lambda form: form.update(keys)))(after)
        return self.save(thing, before, after)

    def contents(self):
        files = (path for path in self.folder.rglob("*") if path.is_file())
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in files}

    def changed_lines(self, since=None):
        """Each starts with + or -."""
        before, after, lines = since or self.at_first, self.contents(), []
        for file in sorted(before | after):
            if before.get(file) != after.get(file):
                old, new = (it.get(file, b"").decode().splitlines() for it in (before, after))
                lines += [it for it in list(difflib.unified_diff(old, new, n=0))[2:] if it[0] in "+-"]
        return lines
