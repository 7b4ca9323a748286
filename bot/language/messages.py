"""Messages in the language that is being spoken. `template.py` collects them by these functions' names."""

from bot.language.catalogue import current_language, translations
from bot.language.formats import number


def say(message: str, /, **values: object) -> str:
    return translations(current_language()).translate(message).format_map(values)


def say_as(context: str, message: str, /, **values: object) -> str:
    """For English that has several meanings, each of which needs its own translation."""
    return translations(current_language()).pgettext(context, message).format_map(values)


def say_count(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Picks the form that suits `count`, which also fills `{count}`."""
    message = translations(current_language()).ngettext(singular, plural, count)
    return message.format(count=number(count), **values)


def later(message: str) -> str:
    """Puts a constant in the catalogue and leaves it in English, for `say` to translate when it is shown."""
    return message
