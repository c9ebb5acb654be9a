"""A forecast: who wins, how soon, and at what cost to the players."""

from collections.abc import Iterator
from math import ceil

from discord import ButtonStyle

from bot.cards import buttons
from bot.cards.bar_charts import bar_chart
from bot.cards.markdown import bold, dotted, quoted, small, text
from bot.cards.messages import File, Message, pages
from bot.cards.odds import whole_percent
from rules.core.base.text import counted
from rules.core.commands.forecast import Forecast, Share

_MOST_SIDES, _MOST_FATES, _LONGEST_NAME, _LONGEST_LABEL = 6, 12, 40, 10


def progress(played: int, wanted: int, stop: buttons.StopForecast) -> Message:
    words = f"{bold('Forecasting')} {played:,} of {counted(wanted, 'fight')} played"
    return Message(content=words, buttons=(stop.button("Stop", ButtonStyle.danger),))


def card(forecast: Forecast, wanted: int, *, has_the_hidden: bool) -> Message:
    cut_short = f"Stopped after {forecast.fights:,} of {wanted:,} fights" if forecast.fights < wanted else ""
    notes = (
        f"{cut_short or counted(forecast.fights, 'fight')}, from how things stand, with everyone on auto.",
        "The Hidden fight from the start, in plain sight." if has_the_hidden else "",
        "People play differently: they talk, run and have ideas. The ± holds the true chance 19 times in 20.",
    )
    lines = [*_outcomes(forecast), small(" ".join(filter(None, notes)))]
    return Message(content=pages(lines)[0], file=_chart(forecast))


def _with_its_margin(share: Share) -> str:
    return f"{bold(whole_percent(share.value))} ±{ceil(100 * share.margin)}"


def _outcomes(forecast: Forecast) -> Iterator[str]:
    for side, share in list(forecast.wins.items())[:_MOST_SIDES]:
        yield f"{bold(f'Won by {side[:_LONGEST_NAME]}' if side else 'Drawn')} {_with_its_margin(share)}"
    least, usual, most = forecast.rounds
    spread = f"four fights in five take {least} to {most}" if least < most else ""
    yield dotted(f"It usually takes {bold(counted(usual, 'round'))}", spread)
    for name, (falls, dies) in _worst_fates(forecast):
        death = f"dies {_with_its_margin(dies)}" if dies else ""
        yield from quoted([dotted(f"{text(name[:_LONGEST_NAME])} falls {_with_its_margin(falls)}", death)])
    if others := len(forecast.fates) - len(_worst_fates(forecast)):
        yield from quoted([f"… and {others:,} more, who are safer"])


def _worst_fates(forecast: Forecast) -> list[tuple[str, tuple[Share, Share | None]]]:
    return sorted(forecast.fates.items(), key=lambda each: -each[1][0].value)[:_MOST_FATES]


def _chart(forecast: Forecast) -> File:
    wins = list(forecast.wins.items())[:_MOST_SIDES]
    shares = [(f"{side[:_LONGEST_LABEL]} win" if side else "Drawn", each) for side, each in wins]
    shares += [(f"{name[:_LONGEST_LABEL]} falls", falls) for name, (falls, _) in _worst_fates(forecast)]
    rows = [(label, share.value, whole_percent(share.value)) for label, share in shares]
    return bar_chart("forecast.png", counted(forecast.fights, "fight"), "the forecast", rows)
