"""The English around a system's phrases: words that say nothing, and words that say who is meant.

A word is filler only if passing over it can never change an attack. So there are no negations here, no
quantities, and nothing that is an action of its own, such as `duck` or `reload`.
"""

from rules.core.language.vocabulary import Phrase
from rules.core.language.weapon_words import WEAPON_FAMILIES, WEAPON_KINDS


def _any_of(words: str, ending: str = "") -> str:
    return "(" + "|".join(word + ending for word in words.split()) + ")"


ME = Phrase("i|i'm|i'll|i'd|i've|we|we're|myself")
ME_FOR_ONE_PHRASE = Phrase("from|while|whilst|stay~|remain~")
"""Words that make only the next phrase about the attacker: `from cover`, `while prone`."""
THEM = Phrase("he|she|it|they|hes|shes|they're|who|whos|which|that is|that's|since|as|because|though|although")
TARGET = Phrase(_any_of("target tgt enemy guy bastard sucker dude fella fellow bloke man punk creep jerk brute"))
IS = Phrase("is|are|was|'s|am|be|been|being|currently|now|already")

_ATTACKING = """
    fire shoot strike attack atk blast unload open put pump squeeze pop plug let loose send spray hose tag hit nail
    snipe engage target use try go return light rip crack snap rake drill cap rattle pepper riddle do sink land
    plant launch unleash deliver kill waste smack attempt finish continue answer respond retaliate spit swing plink
    peg ping pot zap wing slot ventilate perforate dust ice clip discharge trigger lob throw drive stick slam hammer
    bang end silence hurt
"""
IDLE_VERBS = """
    take give raise level point bring turn spend want shoulder steady lean peek spin whirl pivot lift grip hold
    track train focus decide choose intend plan hope need think guess figure see say start begin grin smile smirk
    snarl growl curse swear sigh shout yell scream mutter whisper exhale inhale breathe nod draw flip flick switch
    set thumb stop pick grab heft squint laugh chuckle cry roar wince shrug frown glare stare look watch pray count
    manage show teach remind ask tell call warn feel know reckon suppose work keep follow rack cock pull place lay
    make line
"""
"""These may go with an attack, but do not make one."""
VERBS = _ATTACKING + IDLE_VERBS
DOES = Phrase(
    f"{_any_of(VERBS, '~')} [off|up|back|out|around|away]|let~ (loose|rip|fly|off)|open~ fire"
    "|(pull~|squeeze~) trigger|(gun~|take~|put~|bring~|mow~|cut~) down|(take~|put~|bring~|gun~) (him|her|it) (down|out)"
    "|(light~|finish~) (him|her|it) (up|off)|swing~ (around|round)|(turn~|spin~|whirl~) [around|round] to face"
    "|(lay~|laid|tear~|tore|light~|wade~) into"
    "|have it|(grit~|clench~) (teeth|jaw)|take~ [deep|slow] breath|hold~ breath|draw~ down on|under breath"
    "|drop~ (him|her|it|them|guy)|pot shot|potshot|return~ favour|return~ favor"
)

A_WEAPON = Phrase("gun|weapon|piece|barrel|muzzle")
A_KIND_OF_WEAPON = Phrase("|".join([*WEAPON_KINDS, *WEAPON_FAMILIES]))

ARTICLE = Phrase("the|a|an|that|this|his|her|its|their|my|our|some")
LINK = Phrase("for|so|due to|because of|thanks to|cos of|penalty|bonus|modifier|mod|to hit|to skill")
"""Words that may stand between a signed number and its label: `-2 for cover`."""

_GRAMMAR = """
    at on onto to into in with w w/ of by via vs versus against toward towards and then but so also too after him them
    me us you there here just still will would should could might may can gonna wanna gotta like lets gets get got has
    have having had plus through up when finally first next anyway anyways even yet really before together enough very
    pretty quite kinda sorta must shall it'll he'll she'll that'll imma ima lemme something anything everything what
    how where from_her from_him
"""
_HEDGES = "about around approx approximately roughly maybe probably exactly only another same other nearest closest"
_MANNER = """
    quick quickly carefully calmly coolly coldly grimly slowly smoothly gently immediately instantly simply careful
    straight square squarely directly dead cleanly neatly trusty damn damned bloody fucking freaking stupid ugly poor
    nice good big little old lucky best clean precise well placed desperate desperately angrily wildly own position
    grim cold calm cool wry deadly lethal mighty hasty hastily swiftly promptly casually deliberately methodically
    firmly sharply furiously fiercely nervously reluctantly silently quietly neat lovely filthy nasty tight crisp
    sharp loud warm fresh final last_ditch lead buckshot
"""
_TABLE_TALK = """
    please pls plz ok okay alright right_then fine sure yeah yep yes yup oh ah ugh hmm um welp lol lmao haha heh omg
    whatever sorry thanks thx ty cheers gm guys folks all_right hey hi hopefully honestly basically actually yolo dice
    gods luck wish boom blam pew brrt brrrt brrrrt dakka nope nah meh oof ouch argh gah eh hah ha heck hell dammit
    damnit crap shit fuck bugger sod wow woo whoa yikes oops huh k kk imo tbh btw fyi ig idk xd awesome great perfect
    alrighty righto aight late delay everyone mate pal buddy boy boys sweet payback revenge
"""
_PLACES = """
    hall hallway corridor room street road alley square courtyard yard field bridge stairs roof rooftop doorway window
    clearing river valley lot warehouse way range
"""
FILLER = Phrase(
    "|".join(_any_of(words).replace("_", " ") for words in (_GRAMMAR, _HEDGES, _MANNER, _TABLE_TALK))
    + "|shot|from (me|here|us)|over there|going to|let's|right (in|at|on|into|through|now|there|away|back)"
    "|right (,|.|!|?)|sorry for wait|across|this (turn|round|time|one)|my (turn|go|action)"
    "|semi [auto|automatic]|(both|two|2) hands|two handed|screw it|fuck it|what the hell"
    "|(sneak~|creep~) up|(keep~|want~) (him|her|it) alive|before (he|she|it) (gets away|escapes|can (shoot|fire|react))"
    "|here goes [nothing]|here we go|fingers crossed|come on|why not|time to|no choice|long shot|if i can|for good"
    "|[right] in front of me|(getting|too) [way] [too] close|eat (this|lead)|in (return|response)"
    f"|(down|across|along|up|over|out of|at end of|on other side of) {_any_of(_PLACES)}"
)

FORCE = Phrase("force|forced", {"force": True}, "force", "For the GM: do it even though the rules forbid it")
AGAIN = Phrase(
    "again|same (again|as before|as last time)|repeat|once more|ditto",
    {"again": True},
    "again",
    "Your last attack, less any aim. Anything else that you say changes it",
)

CUES = (ME, ME_FOR_ONE_PHRASE, TARGET, THEM, IS, ARTICLE, LINK, DOES, A_WEAPON, A_KIND_OF_WEAPON, FILLER)

NEGATIONS = frozenset(("no", "not", "without", "never", "dont", "isnt", "except", "unless", "if", "or", "instead"))
"""Words that are never taken for a modifier's label, where their meaning would be lost."""
