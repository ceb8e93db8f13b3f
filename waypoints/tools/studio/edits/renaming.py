"""Renames a thing wherever it is referred to, and lists the old name under `renamed`, for players' saves.

The game is loaded before and after. The rename is refused unless every reference means what it did before.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from fsm import Text, fold
from fsm.names import bare_name
from fsm.scope import Reference
from waypoints.features.game import Game
from waypoints.tools.studio.edits.forms import Editor, checked_name, describe
from waypoints.tools.studio.edits.references import (
    Loaded,
    is_named_after,
    load_with_references,
    references_in_playthroughs,
)
from waypoints.tools.studio.things import Thing
from waypoints.tools.studio.workspace import Workspace, parsed
from waypoints.tools.studio.yaml_text.data import CannotEdit, Data, listed, value_at, with_value
from waypoints.tools.studio.yaml_text.parsing import Document, Span
from waypoints.tools.studio.yaml_text.patching import patched

_BRACES = re.compile(r"\{[^{}]*\}")

Replacements = dict[tuple[int, int], str]
"""New words, by the start and the end of the text that each replaces."""


def rename(editor: Editor, thing: Thing, name: str) -> Thing:
    """Returns the thing under its new name."""
    workspace, new = editor.workspace, checked_name(name)
    if not thing.name or workspace.written(thing) is None:
        raise CannotEdit(f"{describe(thing).capitalize()} is not named in a file that can be changed here.")
    renamed = (
        thing.parent.child(thing.path[-2], new) if thing.path else Thing(workspace.file_in("scenes", new))
    )
    if renamed.name == thing.name:
        return thing
    if renamed.name in workspace.game.names.all(thing.kind_of_name):
        raise CannotEdit(f"There is already another {thing.kind} called '{new}'.")
    try:
        texts = _Rename(workspace, thing, renamed, {}).texts()
    except CannotEdit:
        if not (explicit := _with_defaults_written_out(workspace, bare_name(thing.name))):
            raise
        texts = _Rename(workspace, thing, renamed, explicit).texts()
    workspace.change(f"Rename {describe(thing)} to '{new}'", texts)
    return renamed


def _with_defaults_written_out(workspace: Workspace, word: str) -> dict[str, str]:
    """Writes out each template parameter whose default copies another that is set to `word`.

    For example, a pickup's `item` defaults to its `object`. Both must be written before only one is renamed.
    """
    values: dict[Thing, Data | None] = {}
    for thing in (it for it in workspace.things() if it.kind in ("machine", "object")):
        extensions, written = workspace.game.extensions, workspace.written(thing)
        templates = extensions.templates if thing.kind == "machine" else extensions.prefabs
        for template in filter(
            None, (templates.get(fold(str(it))) for it in listed(value_at(written, ["use"])))
        ):
            for param, default in template.params.items():
                given = (
                    value_at(written, ["with", default[1:]])
                    if isinstance(default, Text) and default[:1] == "$"
                    else None
                )
                if (
                    isinstance(given, str)
                    and fold(given) == word
                    and value_at(written, ["with", param]) is None
                ):
                    values[thing] = written = with_value(written, ["with", param], given)
    return workspace.with_values(values)


class _Rename:
    def __init__(self, workspace: Workspace, thing: Thing, renamed: Thing, unsaved: dict[str, str]) -> None:
        self._workspace, self._thing, self._renamed = workspace, thing, renamed
        self._texts = {**workspace.texts, **unsaved}
        self._before = load_with_references(workspace, unsaved)
        self._replacements: dict[str, Replacements] = {}

    def texts(self) -> dict[str, str | None]:
        thing, renamed, workspace = self._thing, self._renamed, self._workspace
        if (entry := parsed(self._texts[thing.file]).entry_at(thing.path)) and entry.key:
            self._replacements[thing.file] = {(entry.start, entry.key.end): renamed.path[-1]}
        for reference in (*self._before.references, *references_in_playthroughs(self._before.game)):
            self._follow(reference)
        texts = dict(self._texts)
        for file, replacements in self._replacements.items():
            for (start, end), word in sorted(replacements.items(), reverse=True):
                texts[file] = texts[file][:start] + word + texts[file][end:]
        texts[workspace.game_file] = self._with_the_entry(parsed(texts[workspace.game_file]))
        changed: dict[str, str | None] = {
            file: text for file, text in texts.items() if text != workspace.texts[file]
        }
        if not thing.path:
            changed |= {thing.file: None, renamed.file: texts[thing.file]}
        self._require_the_same_meaning(load_with_references(workspace, changed))
        return changed

    def _new_name(self, kind: str, name: str) -> str:
        if not is_named_after(self._before.game, self._thing, kind, name):
            return name
        return self._renamed.name + name.removeprefix(self._thing.name)

    def _follow(self, reference: Reference) -> None:
        kind, name, written = reference
        words = zip(*(re.split(r"[/.]", it) for it in (name, self._new_name(kind, name))), strict=True)
        for old, new in (pair for pair in words if pair[0] != pair[1]):
            ending = "(?=/)" if self._thing.kind == "scene" != kind else "(?!/)"
            word = re.compile(rf"(?i)(?<![\w$])(?<!\w\.){re.escape(old)}\b{ending}")
            if word.search(written):  # `self.clicked` needs no change.
                for file, start, end in list(self._occurrences(word, written)) or self._in_templates(word):
                    self._replacements.setdefault(file, {})[start, end] = new

    def _occurrences(self, word: re.Pattern[str], written: Text) -> Iterator[tuple[str, int, int]]:
        if (file := self._workspace.file_of(written.place)) not in self._texts or file is None:
            return
        document = parsed(self._texts[file])
        path, span = document.innermost(offset := document.offset_of(*written.place[1:3]))
        if span.entries or not isinstance(span.data, str) or path[-1:] == ["use"]:
            return
        # In a text that runs over several lines, or has escapes, only its start is known.
        is_exact = span.end - span.start == len(span.data) + 2 * bool(
            span.style
        ) and not span.data.startswith("[")
        found = (
            list(_matches(document, span, word))
            if not is_exact
            else list(word.finditer(document.text, offset, span.end))[:1]
        )
        yield from ((file, *match.span()) for match in found)

    def _in_templates(self, word: re.Pattern[str]) -> Iterator[tuple[str, int, int]]:
        """Finds the word in those texts of templates and prefabs that hold a parameter.

        The loader locates such a text at the parameter's value, so the reference's place does not lead to it.
        """
        for file in (it for it in self._texts if fold(it).startswith(("machines/", "prefabs/"))):
            document = parsed(self._texts[file])
            for span in (it for it in document.root.walk() if isinstance(it.data, str) and "$" in it.data):
                yield from ((file, *match.span()) for match in _matches(document, span, word))

    def _with_the_entry(self, game: Document) -> str:
        old, new = self._thing.name, self._renamed.name
        if self._thing.kind == "state":
            machine = bare_name(self._thing.machine.name)
            old, new = f"{machine}.{old}", f"{machine}.{new}"
        earlier = [it for it in listed(value_at(game.data, ["renamed", old])) if it != new]
        return patched(game, with_value(game.data, ["renamed", old], [*earlier, new] if earlier else new))

    def _require_the_same_meaning(self, after: Loaded) -> None:
        wanted, found = _meaning(self._before, self._new_name), _meaning(after, lambda _, name: name)
        for kind, name in (wanted - found) + (found - wanted):
            cause = f"the text '{name[:40]}'" if kind == "prose" else f"what refers to the {kind} '{name}'"
            raise CannotEdit(
                f"Renaming this would change {cause}. Look for a pattern, a template or a namesake."
            )


def _matches(document: Document, span: Span, word: re.Pattern[str]) -> Iterator[re.Match[str]]:
    """In a text that has braces, only what is inside them can be a name."""
    parts = [found.span() for found in _BRACES.finditer(document.text, span.start, span.end)]
    return (
        match for part in parts or [(span.start, span.end)] for match in word.finditer(document.text, *part)
    )


def _meaning(loaded: Loaded, new_name: Callable[[str, str], str]) -> Counter[tuple[str, str]]:
    game: Game = loaded.game
    found = Counter((kind.partition(" of ")[0], new_name(kind, name)) for kind, name, _ in loaded.references)
    found.update(("object", new_name("object", it.name)) for it in game.mentions_as("named"))
    # A label that is not written is made from the name, and so does change.
    found.update(
        ("prose", _BRACES.sub("", it.name))
        for it in game.mentions_as("prose")
        if it.origin in ("text", "choice")
    )
    return found
