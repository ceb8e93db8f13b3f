"""Expands templates: `{use: NAME, with: {...}}` stands for a mapping with its `$parameters` filled in."""

import re
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass

from fsm.source.messages import describe
from fsm.source.nodes import Map, Node, Seq, SourceLocation, Text, fold, is_empty
from fsm.source.problems import Invalid, Problems, closest, repeated, suggest
from fsm.source.scalars import to_text
from fsm.source.schema import as_list, as_map, unique_keys
from fsm.source.size import count_size, size_of_text

MAX_DEPTH = 16

_PARAMETER = re.compile(r"\$(?:\$|\(([^()]*)\)|([^\s!-/:-@\[-^`{-~]*))")

TemplateArguments = Mapping[str, Node]


@dataclass(frozen=True)
class Template:
    params: Mapping[str, Node | None]
    """Each parameter's default, or None if it is required."""
    build: Callable[[TemplateArguments, SourceLocation, Problems], Node]
    """Makes the mapping, given every argument and the place of the `use`."""

    @classmethod
    def written(cls, node: Node, problems: Problems, *, built_in: bool = False) -> "Template":
        """Reads a template from a file. A mistake in using a `built_in` one is reported at the `use`."""
        body = as_map(node, "a template", problems)
        key = unique_keys(body, problems).get("params")
        params = as_map(body[key], "'params'", problems) if key else Map((), body.place)
        defaults = {name: params[typed] for name, typed in unique_keys(params, problems).items()}
        rest = Map(((name, value) for name, value in body.items() if name is not key), body.place)
        return cls(
            {name: None if is_empty(default) else default for name, default in defaults.items()},
            lambda arguments, use, found: _Filler(arguments, defaults, use, built_in, found).fill(rest),
        )


Templates = Mapping[str, Template | None]
"""The templates by name. None stands for a template whose file cannot be read."""


def expand(node: Node, templates: Templates, problems: Problems, *, joined: Container[str] = ()) -> Node:
    """The node itself, or what its `use` stands for: one template, or several in a list.

    A later template's keys replace an earlier one's, and keys beside `use` replace both. The values of the
    `joined` keys are gathered into one list instead. A template that is reached twice counts once.
    """
    if not isinstance(node, Map) or "use" not in map(fold, node):
        return node
    entries: dict[str, tuple[Text, Node]] = {}
    for layer in _layers(node, templates, problems, (), set()):
        for name, (key, value) in layer.items():
            if name in joined and name in entries:
                entries[name] = key, Seq([*as_list(entries[name][1]), *as_list(value)], value.place)
            else:
                entries[name] = key, value
    return Map(entries.values(), node.place)


def stray_arguments(node: Node, templates: Templates, keys: Container[str], problems: Problems) -> set[str]:
    """Reports the parameters that stand beside `use`, unless they are also `keys` that can stand there."""
    written = {fold(key): (key, value) for key, value in node.items()} if isinstance(node, Map) else {}
    names = as_list(written["use"][1]) if "use" in written else []
    used = filter(None, (templates.get(fold(name)) for name in names if isinstance(name, Text)))
    stray = {
        param for template in used for param in template.params if param in written and param not in keys
    }
    for key, _ in (written[param] for param in sorted(stray)):
        problems.error(key.place, f"'{key}' is a parameter. Move it under 'with': {{{key}: ...}}")
    return stray


def _layers(
    node: Map, templates: Templates, problems: Problems, chain: tuple[str, ...], seen: set[str]
) -> Iterator[dict[str, tuple[Text, Node]]]:
    own = {name: (key, node[key]) for name, key in unique_keys(node, problems).items()}
    if "use" in own:
        used = {name: _find(name, templates) for name in map(to_text, as_list(own.pop("use")[1]))}
        given = as_map(own.pop("with")[1], "'with'", problems) if "with" in own else Map((), node.place)
        arguments = _given_arguments(given, used, problems)
        for name, template in used.items():
            if fold(name) in chain or len(chain) >= MAX_DEPTH:
                raise Invalid(f"Templates nest without end: {' uses '.join((*chain, name))}.", name.place)
            if fold(name) not in seen:
                seen.add(fold(name))
                body = template.build(_complete(arguments, template, name, own), name.place, problems)
                count_size(body, name.place, problems)
                yield from _layers(
                    as_map(body, "", problems), templates, problems, (*chain, fold(name)), seen
                )
    yield own


def _find(name: Text, templates: Templates) -> Template:
    if fold(name) not in templates:
        raise Invalid(f"There is no template called '{name}'.{suggest(fold(name), templates)}", name.place)
    if (template := templates[fold(name)]) is None:
        raise Invalid
    return template


def _given_arguments(given: Map, used: Mapping[Text, Template], problems: Problems) -> TemplateArguments:
    params = [param for template in used.values() for param in template.params]
    arguments: dict[str, Node] = {}
    for param, key in unique_keys(given, problems).items():
        if param in params:
            arguments[param] = given[key]
        else:
            meant = closest(param, params)
            hint = suggest(param, params) + ("" if meant else " Other keys go beside 'use'.")
            problems.error(key.place, f"'{key}' is not a parameter of {' or '.join(used)}.{hint}")
            arguments.setdefault(meant or param, given[key])
    return arguments


def _complete(
    given: TemplateArguments, template: Template, name: Text, beside: Container[str]
) -> TemplateArguments:
    arguments = {param: given.get(param, default) for param, default in template.params.items()}
    if missing := [param for param, argument in arguments.items() if argument is None]:
        example = ", ".join(f"{param}: ..." for param in missing)
        hint = f" Move '{missing[0]}' there." if missing[0] in beside else ""
        raise Invalid(f"The template '{name}' needs more under 'with': {{{example}}}{hint}", name.place)
    return {param: argument for param, argument in arguments.items() if argument is not None}


class _Filler:
    """Copies a template. An argument of `[]` leaves out the key or list item that it stands in."""

    def __init__(
        self,
        arguments: TemplateArguments,
        defaults: TemplateArguments,
        use: SourceLocation,
        built_in: bool,
        problems: Problems,
    ) -> None:
        self._use, self._used_at = use, str(use)
        self._built_in = built_in
        self._problems = problems
        self._arguments = dict(arguments)
        # A default is the template's own text, so it may name other parameters.
        for name, default in defaults.items():
            if arguments[name] is default:
                self._arguments[name] = self.fill(default)

    def fill(self, node: Node) -> Node:
        place = self._use if self._built_in else node.place._replace(used_at=self._used_at)
        if isinstance(node, Text):
            return self._text(node, place)
        if isinstance(node, Seq):
            items = Seq((), place)
            for item in node:
                filled = self.fill(item)
                if isinstance(item, Text) and isinstance(filled, Seq):
                    self._problems.count_values(len(filled), self._use)
                    items += filled
                elif filled or not item:
                    items.append(filled)
            return items
        mapping = Map((), place)
        for key, value in node.items():
            name, filled = self.fill(key), self.fill(value)
            if not isinstance(name, Text):
                raise Invalid(f"The template needs one value for '{key}', not {describe(name)}.", name.place)
            if name in mapping:
                self._problems.error(name.place, repeated(name, node.place.line))
            if filled != [] or not isinstance(value, Text):
                mapping[name] = filled
        return mapping

    def _text(self, text: Text, place: SourceLocation) -> Node:
        found = [match for match in _PARAMETER.finditer(text) if match[0] != "$$"]
        values = [self._argument(match, place) for match in found]
        if len(found) == 1 and found[0][0] == text:
            return values[0]
        for value in values:
            if not isinstance(value, Text):
                raise Invalid(f"The template needs one value here, not {describe(value)}.", value.place)
        if values:
            self._problems.count_values(size_of_text(sum(map(len, values)), self._use), self._use)
        pieces = iter(values)
        filled = _PARAMETER.sub(lambda match: "$" if match[0] == "$$" else str(next(pieces)), text)
        exact = filled == text and not self._built_in
        blame = values[0].place if len(values) == 1 else place
        return Text(filled, blame, text.quoted, text.first_column if exact else None)

    def _argument(self, match: re.Match[str], place: SourceLocation) -> Node:
        name = fold(match[1] or match[2] or "")
        if name not in self._arguments:
            hint = f"{suggest(name, self._arguments) if name else ''} For a dollar sign, write '$$'."
            raise Invalid(f"'{match[0]}' is not one of this template's 'params'.{hint}", place)
        return self._arguments[name]
