"""Holds a program's translations. The same words may be translated differently in each *role*."""

from fsm.source.nodes import Text, composed

ANY_ROLE = ""


class Translations(dict[tuple[str, str], Text]):
    """Translations by role and original text. Each knows the line that it is written on."""

    def find(self, original: str, role: str) -> Text | None:
        if not self:
            return None
        original = composed(original)
        return self.get((role, original)) or self.get((ANY_ROLE, original))
