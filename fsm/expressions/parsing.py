"""Parses an expression with Python's own parser, and rewords its errors and positions for an author."""

import ast
import re
import warnings

from fsm.source.nodes import Text
from fsm.source.problems import Invalid
from fsm.source.syntax import NO_BREAK_SPACE

MAX_LENGTH = 4_000
MAX_DEPTH = 100

_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")
_COMMON_MISTAKES = {
    "\xa0": NO_BREAK_SPACE,
    r"&&": "Write 'and' for '&&'.",
    r"\|\|": "Write 'or' for '||'.",
    r"!(?!=)": "Write 'not' for '!'.",
    r"=[<>]": "Write '<=' and '>=' with the '=' last.",
    r"(?<![=!<>])=(?!=)": "To compare, write '=='.",
    r"[‘’“”]": "Use straight quotes, as in 'key'.",
    r"\b(AND|OR|NOT|IN|And|Or|Not|In)\b": "Write 'and', 'or', 'not' and 'in' in lower case.",
    r"\b\d\w*\.[^\W\d]": "For a name that starts with a digit, write object('101').visible.",
    r"\b0\d": "A number cannot start with 0. If it is text, put it in quotes, as in '007'.",
    r"['\"]": "A quote is not closed.",
}


class Source:
    """An expression's text and syntax tree."""

    def __init__(self, text: Text, prefix: str = "") -> None:
        """`prefix` is ASCII that is parsed in front of the text."""
        self.text = text = text.part(0)
        self._skip = len(prefix)
        if len(text) > MAX_LENGTH:
            raise Invalid(f"This expression is longer than {MAX_LENGTH:,} characters.", text.place)
        if not text:
            raise Invalid("An expression is missing here.", text.place)
        self.tree = self._parse(prefix + re.sub(r"[\r\n]", " ", text))

    def of(self, node: ast.expr | ast.keyword) -> Text:
        """The part of the text that a node stands for."""
        start, end = node.col_offset - self._skip, (node.end_col_offset or 0) - self._skip
        if not self.text.isascii():
            encoded = self.text.encode()  # The parser counts bytes.
            start, end = len(encoded[:start].decode()), len(encoded[:end].decode())
        return self.text.part(start, end)

    def _parse(self, code: str) -> ast.expr:
        unquoted = _QUOTED.sub("", code)
        try:
            if "#" in unquoted:
                raise SyntaxError
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(code, mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            hint = next(
                (f" {cure}" for slip, cure in _COMMON_MISTAKES.items() if re.search(slip, unquoted)), ""
            )
            offset = min(max((getattr(error, "offset", 0) or 0) - 1 - self._skip, 0), len(self.text))
            raise Invalid(
                f'"{self.text}" is not a valid expression.{hint}', self.text.part(offset).place
            ) from None
        if len(code) < MAX_DEPTH // 2:  # Too short to be too deep.
            return tree
        level: list[ast.AST] = [tree]
        for _ in range(MAX_DEPTH):
            if not (level := [child for node in level for child in ast.iter_child_nodes(node)]):
                return tree
        raise Invalid(f"This expression is nested more than {MAX_DEPTH} levels deep.", self.text.place)
