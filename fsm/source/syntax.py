"""Explains a YAML syntax error as the mistake that the author probably made, and says how to fix it."""

import re
from typing import Any

import yaml

from fsm.source.nodes import SourceLocation
from fsm.source.problems import Problems, quote
from fsm.source.size import too_deep

# A browser has no libyaml. It parses only a plug-in's own snippets, since the game's files were parsed when
# the game was packed.
LOADER = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader

NO_BREAK_SPACE = "There is a no-break space here, as pasted from a web page. Use an ordinary space."

LONGEST_LINE_TO_MEND = 2000
"""On a longer line the patterns below would be slow, and nobody would read the advice."""

_STRAY_CHARACTERS = {
    r" *+(?:- *+)?(\t)\s*+[^\s#]": "This line is indented with a tab. Use spaces.",
    r"[ -]*[\w.]+:(\xa0)": NO_BREAK_SPACE,
    r"(```)": "This line is a Markdown fence, copied with an example. Delete it.",
}
_KEY_AND_VALUE = re.compile(r"""(\s*(?:- +)*(?:(?:"[^"]*"|'[^']*'|[^\s'"\[{#][^:]*): +)?)(\S.*)""")
_HASH_IN_BRACKETS = re.compile(r""": +((?:[^\s"',#\[\]{}][^,#:\[\]{}]* )?#[^\s#][^,\]}]*)[,\]}]""")
_BRACKETS = re.compile(r"\{.*:.*\}|\[.*\]|[\[{][^\]}]*")


def explain_and_mend(error: yaml.MarkedYAMLError, lines: list[str], file: str, problems: Problems) -> bool:
    """Report a syntax error. Returns True if `lines` were mended, so that they are worth reading again."""
    if _report_stray_characters(lines, file, problems):
        return False
    stopped = _place(error.problem_mark, file)
    opened = _place(error.context_mark or error.problem_mark, file)
    if "flow node" in (error.context or ""):
        opened = _last_open_bracket(lines, stopped)
    if all(len(line) <= LONGEST_LINE_TO_MEND for line in lines[opened.line - 1 : stopped.line]):
        if _mend_with_quotes(error, lines, stopped, problems):
            return True
        if "flow" in (error.context or "") and _mend_comment(lines, opened, stopped, problems):
            return True
    problems.error(*_diagnose(error, opened, stopped))
    return False


def put_in_quotes(before: str, value: str) -> str:
    """The advice, with the line as it should be. `before` is what stands in front of the value."""
    end = re.search(r"[,\]}]|$" if _unclosed(before) > 0 else "$", value)
    assert end is not None
    line = f"{before.strip()} {quote(value[: end.start()].strip())}{value[end.start() :]}"
    return f"If it is text, put it in quotes:\n    {line.strip()}"


def without_comment(text: str) -> str:
    return re.split(r"\s+#\s", text)[0].rstrip()


def _place(mark: Any, file: str) -> SourceLocation:
    return SourceLocation(file, mark.line + 1, mark.column + 1)


def _mend_with_quotes(
    error: yaml.MarkedYAMLError, lines: list[str], at: SourceLocation, problems: Problems
) -> bool:
    """Quote the value on the line where the parser stopped, if that is what it lacks."""
    row = at.line - 1
    parts = _KEY_AND_VALUE.match(lines[row]) if row < len(lines) else None
    if not parts or not parts[1].strip() or _BRACKETS.fullmatch(value := without_comment(parts[2])):
        return False
    before = parts[1]
    if at.column <= len(before) or not _parses([*lines[:row], before + quote(value)]):
        return False
    cause = f"starts with {value[0]}" if ": " not in f"{value} " else "has a colon in it"
    if value[0] == value[-1] == "'":
        cause, value = "has an apostrophe inside single quotes", value[1:-1]
    if "escape" in str(error.problem):
        cause, value = "has a backslash in it", value.strip('"')
    place = at._replace(column=len(before) + 1)
    advice = put_in_quotes(before, value)
    if (tail := re.fullmatch(r"(.+):( \w+)?", value)) and before.lstrip()[0] != "-":
        key = quote(f"{before.strip()} {tail[1]}")
        advice += f"\n  or, if the colon is part of the key:\n    {key}:{tail[2] or ''}"
    problems.misread(place, f"YAML misreads text that {cause}. {advice}")
    lines[row] = before + quote(value)
    return True


def _last_open_bracket(lines: list[str], stopped: SourceLocation) -> SourceLocation:
    for row, line in reversed(list(enumerate(lines[: stopped.line], 1))):
        if _unclosed(code := line.partition(" #")[0]) > 0:
            return stopped._replace(line=row, column=min(code.find(b) for b in "[{" if b in code) + 1)
    return stopped


def _mend_comment(
    lines: list[str], opened: SourceLocation, stopped: SourceLocation, problems: Problems
) -> bool:
    """In `{color: #b08d57}` the comment swallows the closing bracket."""
    for row, line in enumerate(lines[opened.line - 1 : stopped.line], opened.line):
        if found := _HASH_IN_BRACKETS.search(line):
            before, value = line[: found.start(1)], found[1].rstrip()
            advice = put_in_quotes(before, line[len(before) :])
            place = opened._replace(line=row, column=len(before) + 1)
            problems.misread(place, f"YAML drops everything from '#' on. {advice}")
            lines[row - 1] = before + quote(value) + line[found.end(1) :]
            return True
    return False


def _unclosed(code: str) -> int:
    return code.count("{") + code.count("[") - code.count("}") - code.count("]")


def _report_stray_characters(lines: list[str], file: str, problems: Problems) -> bool:
    found = [
        (SourceLocation(file, row, stray.start(1) + 1), message)
        for row, line in enumerate(lines, 1)
        for pattern, message in _STRAY_CHARACTERS.items()
        if (stray := re.match(pattern, line))
    ]
    for place, message in found:
        problems.error(place, message)
    return bool(found)


def _parses(lines: list[str]) -> bool:
    try:
        return all(yaml.parse("\n".join(lines), Loader=LOADER))
    except yaml.YAMLError:
        return False


def _diagnose(
    error: yaml.MarkedYAMLError, opened: SourceLocation, stopped: SourceLocation
) -> tuple[SourceLocation, str]:
    context, problem = error.context or "", error.problem or ""
    if "nesting" in problem:
        return stopped, too_deep(stopped).message
    if "flow" in context:
        quotes = "Inside brackets, text with any of : , ? [ ] { } in it must be put in quotes."
        return (
            opened,
            f"The bracket that opens here is not closed, or holds something YAML misreads. {quotes}",
        )
    if "quoted scalar" in context and "escape" not in problem:
        return opened, "The quote that opens here is never closed."
    if "simple key" in context:
        return opened, "This line needs a colon and a space after its key, as in 'key: value'."
    if "mapping values" in problem:
        return stopped, (
            "A key cannot stand here. Either this line is indented under one that already has a value,"
            " or the line above lacks the colon and space after its key."
        )
    if "block" in context:
        return stopped, "This line does not line up with those above it. Check its indentation and its '-'."
    return stopped, f"This is not valid YAML: {problem}."
