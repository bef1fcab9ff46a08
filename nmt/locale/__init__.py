"""Messages, and the gettext catalogues that put them into other languages."""

import io
from collections.abc import Iterable
from functools import cache, reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gettext import NullTranslations

NAMES = {"en": "EN", "zh": "中文"}  # of the languages that the pages speak, each in its own


class Message(str):
    """English text that keeps its id and arguments, so that it can be shown in another language.

    As usual with gettext, the id is the English with its blanks. An argument may be a message.
    """

    id: str
    arguments: dict[str, Any]

    def __new__(cls, id: str, /, **arguments: Any) -> "Message":
        message = super().__new__(cls, _filled(id, arguments))
        message.id, message.arguments = id, arguments
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.id,), self.arguments

    def __deepcopy__(self, memo: object) -> str:
        return str(self)  # so that `dataclasses.asdict` gives plain data


def _filled(template: str, arguments: dict[str, Any]) -> str:
    return template.format_map(arguments) if arguments else template


def say(text: Any, language: str) -> Any:
    """A message in this language. Anything else, such as a user's own text, stays as it is."""
    if not isinstance(text, Message):
        return text
    if language == "en":
        return str(text)
    arguments = {name: say(value, language) for name, value in text.arguments.items()}
    return _filled(_catalogue(language).gettext(text.id), arguments)


def listed(parts: Iterable[str]) -> str:
    """With commas between them."""
    return reduce(lambda left, right: Message("{left}, {right}", left=left, right=right), parts)


def to_json(text: Any) -> Any:
    """For a message that another process will show."""
    if not isinstance(text, Message):
        return text if isinstance(text, int | float) else str(text)
    return {"id": text.id, "arguments": {k: to_json(v) for k, v in text.arguments.items()}}


def from_json(stored: Any) -> Any:
    if not isinstance(stored, dict):
        return stored
    return Message(stored["id"], **{k: from_json(v) for k, v in stored["arguments"].items()})


@cache
def _catalogue(language: str) -> "NullTranslations":
    """Compiled as it is read, so that there is no binary file to fall out of date."""
    from babel.messages import mofile, pofile
    from babel.support import Translations

    merged = Translations()
    for path in sorted((Path(__file__).parent / language / "LC_MESSAGES").glob("*.po")):
        compiled = io.BytesIO()
        with path.open("rb") as file:
            mofile.write_mo(compiled, pofile.read_po(file))
        merged.merge(Translations(io.BytesIO(compiled.getvalue())))
    return merged
