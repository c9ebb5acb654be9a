"""A game's settings, as a GM reads and changes them."""

from collections.abc import Mapping
from enum import Enum

from pydantic import ValidationError

from rules.core.base.refusal import Refusal
from rules.core.base.values import Value
from rules.core.engine.play import AnyPlay
from rules.core.language.stats import complaint, shown


def settings_of(settings: Value) -> Mapping[str, str]:
    """Each setting's field, by the name that a GM types. One with no description is the system's to set."""
    return {name.replace("_", "-"): name for name, field in type(settings).model_fields.items() if field.description}


def setting_values(settings: Value, name: str) -> list[str]:
    """Every value of a setting that has a few, or else its present one."""
    value = getattr(settings, settings_of(settings)[name])
    return [str(each) for each in (type(value) if isinstance(value, Enum) else [value])]


def change_setting(play: AnyPlay, name: str, value: str) -> None:
    field = settings_of(play.settings)[name]
    old = getattr(play.settings, field)
    try:
        play.settings = play.settings.replace(**{field: value})
    except ValidationError as error:
        example = f"/game set setting:{name} value:{old}"
        raise Refusal(f"The {name} setting {complaint(error)}.", example) from error
    play.section.headline = f"The {name} setting is now {shown(getattr(play.settings, field))}"
    play.section.subtitle = f"it was {shown(old)}"
