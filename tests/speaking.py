"""Lets a test that knows the buttons by their English words drive the game in any language."""

from collections import defaultdict
from gettext import NullTranslations


class Interpreter(NullTranslations):
    """Speaks as the catalogue does, and remembers the English of all that it has said."""

    def __init__(self, catalogue):
        super().__init__()
        self.catalogue, self.said = catalogue, defaultdict(dict)

    def english(self, text):
        """Two messages can have one translation. The latest comes first."""
        return list(self.said.get(text, [text]))[::-1]

    def _noted(self, translation, english):
        interpreter = self

        class Noted(str):
            def format_map(self, values):
                plain = {name: interpreter.english(str(one))[0] for name, one in values.items()}
                known = interpreter.said[filled := translation.format_map(values)]
                known.pop(meaning := english.format_map(plain), None)
                known[meaning] = None
                return filled

        return Noted(translation)

    def gettext(self, message):
        return self._noted(self.catalogue.gettext(message), message)

    def pgettext(self, context, message):
        return self._noted(self.catalogue.pgettext(context, message), message)

    def ngettext(self, one, several, count):
        english = super().ngettext(one, several, count)
        return self._noted(self.catalogue.ngettext(one, several, count), english)
