"""Blows."""

from rules.core.language.vocabulary import Phrase, Who
from rules.gurps.model.declarations import Maneuver, Mode, Unarmed

MELEE = (
    Phrase(
        "punch~|fist|fists|jab~|haymaker|uppercut|sock~|deck~",
        {"unarmed": Unarmed.PUNCH},
        "punch",
        "Or kick. It uses DX, or Brawling, Karate or Boxing if better",
    ),
    Phrase("kick~|stomp~|boot~|roundhouse", {"unarmed": Unarmed.KICK}, "kick"),
    Phrase(
        "swing~|sw|slash~|cut~|chop~|hack~|slice~|cleave~|bash~|smash~|club~|clobber~|whack~",
        {"mode": Mode.SWING},
        "swing",
        "Or thrust, for a weapon that can do either. Otherwise its first damage is used",
    ),
    Phrase(
        "thrust~|thr|stab~|lunge~|poke~|impale~|skewer~|shank~|run~ (him|her|it) through",
        {"mode": Mode.THRUST},
        "thrust",
    ),
    Phrase("swing~ [it] (around|round)"),
    Phrase("step~ [in|up|forward] and|strike~|blow|melee|in reach|in (melee|close combat)|adjacent|attack~ in melee"),
    Phrase(
        "[go~] (all out [attack~]|allout|aoa) strong|strong [all out] [attack]|aoas",
        {"maneuver": Maneuver.ALL_OUT, "strong": True},
        "all-out strong",
        "In melee, +2 damage or +1 a die in place of the +4",
        about=Who.ATTACKER,
    ),
    Phrase(
        "(deceptive|deceptively|decep|dec|da) [attack] [{deception}|{traded}|[at|of|for] {traded} [to hit|to skill]]"
        "|{traded} [for] (deceptive|decep) [attack]",
        {"deceptive": True},
        "deceptive -4",
        "In melee, each −2 to hit is −1 to the defence, down to skill 10. Alone it is −2",
    ),
    Phrase(
        "(deceptive|decep|dec|da) [attack] {traded} (/|for) (-|minus) {deception} [to] [defence|defense|def]",
        {"deceptive": True},
    ),
    Phrase("(max|maximum|full|fully) deceptive [attack]", {"deceptive": True, "most_deceptive": True}, "max deceptive"),
)
