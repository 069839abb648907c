"""What readers call the built-in bots. Links, files and the API keep the English names."""

from robots.messages import Language, Message, Sentence, word
from robots.messages import gettext_noop as _

_NAMES = (
    # Translators: A house bot's name. Each built-in bot's name is one short word, used like a first name.
    _("wall-walker"),
    # Translators: A house bot's name. It jumps out of the way of shots.
    _("dodger"),
    # Translators: A house bot's name.
    _("duelist"),
    # Translators: A house bot's name.
    _("veteran"),
    # Translators: A boss's name. It lies in wait.
    _("ambusher"),
    # Translators: A boss's name.
    _("champion"),
    # Translators: A guard's name. It turns round and round.
    _("lighthouse"),
    # Translators: A guard's name: the animal.
    _("hedgehog"),
    # Translators: A guard's name. It tosses coins.
    _("gambler"),
    # Translators: A guard's name. It walks backwards.
    _("moonwalker"),
    # Translators: A guard's name: the animal.
    _("crab"),
    # Translators: A guard's name: the animal.
    _("squid"),
    # Translators: A guard's name. It rests to heal itself.
    _("medic"),
    # Translators: A guard's name: the animal.
    _("elephant"),
    # Translators: A guard's name: a fighter with gloves.
    _("boxer"),
    # Translators: A guard's name: the animal.
    _("mole"),
    # Translators: A guard's name.
    _("dancer"),
    # Translators: A guard's name: the strongest, who keeps the gate.
    _("warden"),
)
BOT_NAMES: dict[str, Message] = {name: Sentence(f"bot.{name}", name)() for name in _NAMES}


def bot_name(name: str, language: Language) -> str:
    return word(BOT_NAMES.get(name, name), language)
