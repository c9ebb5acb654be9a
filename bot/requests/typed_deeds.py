"""Carrying out typed words. Those that have no one sure reading are refused with an offer."""

from collections.abc import Sequence

from bot.cards import buttons, proposals
from bot.cards.buttons import ForWords, SentAs
from bot.cards.markdown import mention
from bot.cards.messages import Message
from bot.cards.odds import card as odds_card
from bot.parsing import names, secrecy
from bot.parsing.interpreting.suggestions import Outcome
from bot.parsing.interpreting.wordings import Command
from bot.parsing.sentences.split_fire import Share
from bot.refereeing.table import Table
from bot.requests import offering, played_posts
from bot.requests.attacking import able_to_show_themselves, carry_out, keep_secret, shares_among, shares_of_an_attack
from rules.core.base.refusal import OutOfTurn, Refusal
from rules.core.commands.odds import Odds, fingerprint, work_out
from rules.core.model.characters import AnyCharacter

NOTHING_TO_ROLL = "I find nothing to roll in that message. Put what to roll in square brackets."


def sent_as(table: Table, request: SentAs, acting: str | None, *, secret: bool = False) -> ForWords:
    """A command's options, as its buttons will carry them."""
    named = names.group(acting, table.characters) if acting else []
    if acting and request in (SentAs.ATTACK, SentAs.POST):
        named = able_to_show_themselves(table, named, acting)
    origin, characters = table.caller.interaction_id or 0, buttons.runs_of([each.id for each in named])
    return ForWords(game=table.stored.id, request=request, origin=origin, characters=characters, secret=secret)


def perform(table: Table, sent: ForWords, typed: str, acting: str | None = None) -> None:
    """`acting` is the command's own `as`, which keeps the order that it gives."""
    if not sent.request.is_a_post:
        sent, typed = _with_its_secrecy(sent, typed)
    try:
        given = [] if acting else offering.given(table, sent)
        if sent.request.is_a_post:
            _post(table, sent, typed, given)
        elif sent.request is SentAs.ACT:
            actors = given or table.actors(acting, typed)
            keep_secret(table, sent.secret, actors, "action")
            carry_out(table, typed, [Share(each, typed) for each in actors], Command.ACT.grammar)
        else:
            shares = shares_among(table, typed, given) if given else shares_of_an_attack(table, typed, acting)
            keep_secret(table, sent.secret, [each.actor for each in shares], "attack")
            carry_out(table, typed, shares)
    except OutOfTurn:
        raise  # It has an offer of its own, to queue it.
    except Refusal as refusal:
        table.start_again()
        raise offering.offer_for(table, sent, typed, refusal).answerable() from refusal


def _with_its_secrecy(sent: ForWords, typed: str) -> tuple[ForWords, str]:
    """`in secret` at the end of the words does what the option does."""
    return sent.replace(secret=sent.secret or secrecy.is_asked_for(typed)), secrecy.taken_off(typed)


def _post(table: Table, sent: ForWords, post: str, given: Sequence[AnyCharacter]) -> None:
    parts = played_posts.parts_of(table, given, post)
    if not post.strip() or (sent.request is SentAs.MESSAGE and not parts):
        raise Refusal(NOTHING_TO_ROLL)
    withheld = played_posts.play_out(table, parts)
    if sent.request is SentAs.POST:
        played_posts.show(table, given, parts, withheld, post)


def odds(table: Table, sent: ForWords, typed: str) -> list[Message]:
    """A proposal's figures come straight away, since they change nothing."""
    # The Attack button has only the words to go by, and an offer gives them back without their secrecy.
    as_typed = f"{typed} in secret" if sent.secret and not secrecy.is_asked_for(typed) else typed
    sent, typed = _with_its_secrecy(sent, typed)
    try:
        actors = offering.given(table, sent) or table.actors(None, typed)
        figures = _odds(table, actors, typed)
    except Refusal as refusal:
        offer = offering.offer_for(table, sent, typed, refusal)
        if offer.suggestions.outcome is not Outcome.PROPOSAL:
            raise offer.answerable() from refusal
    else:
        press = buttons.AttackAsShown(game=sent.game, character=actors[0].id, fingerprint=figures.fingerprint)
        return odds_card(figures, as_typed, press)
    wording, attacking = offer.suggestions.choices[0].wording, offer._replace(sent=sent.replace(request=SentAs.ATTACK))
    remark = ". ".join(filter(None, [f"Read as: {wording.deed}", proposals.kept_as_story(wording)]))
    return odds_card(_odds(table, offer.actors, wording.text), typed, attacking.press(attacking.ways[0]), remark)


def _odds(table: Table, actors: Sequence[AnyCharacter], typed: str) -> Odds:
    actor, *others = actors
    if others:
        raise Refusal("Odds are for one attacker at a time.", f"as:{actor.name}")
    table.require_among(actors, typed)
    _, attack = table.read(typed, actor, table.play, Command.ATTACK.grammar)
    if attack.force:
        table.require_gm("force an action")
    return work_out(table.play, actor.id, attack)


def attack_from_odds(table: Table, press: buttons.Attack | buttons.AttackAsShown, typed: str) -> None:
    table.require_game(press.game)
    whose, description = table.controlled_by_id(press.character), secrecy.taken_off(typed)
    if isinstance(press, buttons.AttackAsShown):
        _, attack = table.read(description, whose, table.play, Command.ATTACK.grammar)
        if fingerprint(table.play, whose.id, attack) != press.fingerprint:
            raise Refusal("Things have changed since those odds, so this would not be the same attack.", "/odds")
    keep_secret(table, secrecy.is_asked_for(typed), [whose], "attack")
    carry_out(table, description, [Share(whose, description)])


def ask_the_gm(table: Table, sent: ForWords, typed: str) -> None:
    """It takes no turn. Of a post, only the bracket in doubt is shown. It is secret if its character is Hidden."""
    play, offer = table.play, offering.offer_for(table, sent, typed, Refusal(""))
    actors = offer.actors or offering.likely_actors(table, sent, typed)
    play.report.involve(*(each.id for each in actors))
    play.section.secret = sent.secret
    table.output.undoable = False
    play.section.headline = f"A question for the GM, about {actors[0].name}"
    play.section.narration = offer.bracket.text if offer.bracket else typed
    if play.is_secret:  # The GM gets no card, and reads the words behind the notice's Details button.
        play.report.public_notice = "A secret question, for the GM’s eyes"
    gms = tuple(table.seating.gms)
    table.output.before_the_card.append(
        Message(content=f"{' '.join(map(mention, gms))} A ruling is wanted.", pings=gms)
    )
