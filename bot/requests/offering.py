"""What is offered for words that were not carried out, and what a press on an offer stands for.

An offer is never stored. Its message gives the words back, and a press works the offer out again from them.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from bot.cards import buttons
from bot.cards.buttons import Choose, ForWords, Measure, Measured, SentAs
from bot.cards.proposals import Answerable, Offering, Option
from bot.parsing.interpreting.suggestions import MOST_SUGGESTIONS, Outcome, Suggestions, suggestions_for
from bot.parsing.interpreting.wordings import Command, Wording
from bot.parsing.posts import Bracket, brackets_in
from bot.parsing.sentences import split_fire
from bot.parsing.sentences.actors import opening_actors
from bot.refereeing.table import NotYours, Table, WhoActs
from bot.requests import played_posts
from rules.core.base import limits
from rules.core.base.refusal import Refusal, Unmeasured
from rules.core.base.text import listed
from rules.core.model.characters import AnyCharacter

_STALE = Refusal("Things have changed since that was offered, so nothing was rolled.")


class WayOn(NamedTuple):
    """A button, as the words that it stands for."""

    label: str
    sent: ForWords
    words: str
    fingerprint: int = 0

    @property
    def key(self) -> int:
        return crc32(f"{self.sent.request} {self.sent.characters} {self.words}".encode())


class Offer(NamedTuple):
    sent: ForWords
    typed: str
    suggestions: Suggestions
    actors: Sequence[AnyCharacter] = ()
    bracket: Bracket | None = None
    """The part of a post that it is for."""
    others: Sequence[WayOn] = ()
    """Besides the suggested readings."""

    def way(self, label: str, wording: Wording, fingerprint: int = 0) -> WayOn:
        sent = self.sent
        if self.bracket:
            return WayOn(label, sent, self.bracket.read_as(self.typed, wording.deed), fingerprint)
        request = sent.request if wording.command is _command_of(sent) else SentAs(wording.command)
        characters = buttons.runs_of([each.id for each in self.actors])
        return WayOn(label, sent.replace(request=request, characters=characters), wording.text, fingerprint)

    @property
    def ways(self) -> list[WayOn]:
        suggested = self.suggestions.choices[: MOST_SUGGESTIONS - len(self.others)]
        ways = [
            self.way(each.label, each.wording, each.preview.fingerprint if each.preview else 0) for each in suggested
        ]
        return [*ways, *self.others[:MOST_SUGGESTIONS]]

    @property
    def unmeasured(self) -> WayOn | None:
        """The reading that lacks a number."""
        wording = self.suggestions.asked_of
        return self.way("", wording) if wording and isinstance(self.suggestions.refusal, Unmeasured) else None

    def press(self, way: WayOn) -> Choose:
        return Choose(**dict(self.sent), key=way.key, fingerprint=way.fingerprint)

    def answerable(self, preface: str = "") -> Answerable:
        question, measure = self.suggestions.refusal, None
        if self.unmeasured and isinstance(question, Unmeasured):
            measure = Measure(**dict(self.sent), what=question.what, key=self.unmeasured.key)
        options = [Option(each.label, self.press(each)) for each in self.ways]
        preface = " ".join(filter(None, [preface, self.bracket and f"In [{self.bracket.text}]:"]))
        actor = listed(each.name for each in self.actors)
        return Answerable(Offering(self.sent, self.typed, self.suggestions, options, actor, preface, measure))


def given(table: Table, sent: ForWords) -> list[AnyCharacter]:
    return [table.controlled_by_id(each) for each in buttons.ids_in(sent.characters)]


def likely_actors(table: Table, sent: ForWords, typed: str) -> list[AnyCharacter]:
    """Prose may open with who acts, whatever its verb, if that is one of the member's own."""
    opening, own = opening_actors(typed, table.characters), {each.id for each in table.own}
    if sent.characters or (opening and all(each.id in own for each in opening)):
        return given(table, sent) or opening
    try:
        return table.actors(None, typed)
    except NotYours:  # As in `The orc roars. Swing at him`.
        return table.actors(None)


def _command_of(sent: ForWords) -> Command:
    return Command.ACT if sent.request is SentAs.ACT else Command.ATTACK


def offer_for(table: Table, sent: ForWords, typed: str, refusal: Refusal) -> Offer:
    """`refusal` stands if there is nothing better to say."""
    refused = Offer(sent, typed, Suggestions(refusal))
    try:
        return _for_a_post(table, refused) if sent.request.is_a_post else _for_a_deed(table, refused)
    except WhoActs as question:
        ways = [WayOn(each.name, sent.replace(characters=str(each.id)), typed) for each in question.candidates]
        return Offer(sent, typed, Suggestions(question), others=ways)
    except Refusal:
        return refused._replace(others=_only_the_story(sent, typed))


def _for_a_deed(table: Table, refused: Offer) -> Offer:
    sent, typed, refusal = refused.sent, refused.typed, refused.suggestions.refusal
    actors = likely_actors(table, sent, typed)
    if actors[1:] and (split_fire.asks_for_it(typed) or split_fire.by_clauses(typed, actors, table.characters)):
        return refused  # Read as one attacker's words, it has too many targets, and counts of attackers are shots.
    found = suggestions_for(table.play, actors[0], _command_of(sent), typed)
    first = found.choices[0].wording if found.choices else None
    if sent.request is SentAs.ODDS and first and first.command is Command.ACT:
        return refused
    is_as_typed = first == Wording(_command_of(sent), typed)
    if is_as_typed and refusal is not _STALE and not isinstance(refusal, WhoActs):
        return refused  # It was read, and something else stands in its way.
    is_about_the_words = found.outcome is Outcome.REFUSAL and not found.asked_of
    if isinstance(refusal, NotYours) or (
        is_about_the_words and not isinstance(refusal, WhoActs) and refusal is not _STALE
    ):
        found = Suggestions(refusal, choices=[each for each in found.choices if each.preview])
    return Offer(sent, typed, found, actors)


def _for_a_post(table: Table, refused: Offer) -> Offer:
    sent, post = refused.sent, refused.typed
    parts = played_posts.parts_of(table, given(table, sent), post)
    unsure = next((each for each in parts if each.purpose is None), None)
    if not (parts or sent.characters):
        table.actors(None)  # Story alone still needs someone to tell it.
    if unsure is None:
        return refused._replace(others=_only_the_story(sent, post))
    sent = sent.replace(secret=unsure.is_secret)
    bracket, command = unsure.bracket, Command.ACT if unsure.bracket.command == Command.ACT else Command.ATTACK
    play = played_posts.tried_in(table, goes_on=unsure.goes_on)
    found = suggestions_for(play, unsure.actors[0], command, bracket.text)
    if any(len(bracket.read_as(post, each.wording.deed)) > limits.POST.most for each in found.choices):
        found = Suggestions(Refusal("I am not sure of that, and the post is too long to add my reading to."))
    return Offer(sent, post, found, unsure.actors, bracket, [WayOn("It is story", sent, bracket.as_story(post))])


def _only_the_story(sent: ForWords, post: str) -> list[WayOn]:
    story = post
    with suppress(Refusal):
        for bracket in brackets_in(post) if sent.request is SentAs.POST else ():
            story = bracket.as_story(story)
    return [WayOn("Post only the story", sent, story)] if story != post else []


def chosen(table: Table, press: Choose, typed: str) -> WayOn:
    """What a press stands for. If that is no longer on offer as it was shown, it is offered as it is now."""
    offer = offer_for(table, press.sent, typed, _STALE)
    for way in (each for each in offer.ways if offer.press(each) == press):
        return way
    raise _stale(offer)


def measured(table: Table, press: Measured, typed: str, answer: str) -> WayOn:
    """The words with the number that was missing. One that comes with its own unit keeps that."""
    offer = offer_for(table, press.sent, typed, _STALE)
    question, wording = offer.suggestions.refusal, offer.suggestions.asked_of
    if not (offer.unmeasured and offer.unmeasured.key == press.key and isinstance(question, Unmeasured) and wording):
        raise _stale(offer)
    is_bare = re.fullmatch(r"(?i)[a-z]{0,2}[\d.]+", answer.strip())
    words = question.words.format(answer.strip()) if is_bare else answer
    return offer.way("", wording._replace(deed=f"{wording.deed}, {words}"))


def _stale(offer: Offer) -> Answerable:
    return offer.answerable("" if offer.suggestions.refusal is _STALE else _STALE.reason)
