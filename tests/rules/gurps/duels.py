"""Ann against Bo, for the tests of melee."""

from tests.scenes import Scene

SWORD = "skill 16, 1d cut or 1d imp, reach 1"
HIT, MISS = "333", "665"


def duel(ann="", bo="", *, sword=SWORD, player=1, preset="gurps-book", **settings):
    """Bo has a player unless told otherwise, so a hit on him leaves a question whose choices can be read."""
    scene = Scene(preset, **settings).add("Ann", f"HP 100, {ann}", side="Red", **({"Sword": sword} if sword else {}))
    return scene.add("Bo", f"HP 100, {bo}", player=player, side="Blue")


def against_two(ann="", **particulars):
    """Bo and Cy are the GM's, and so defend unasked."""
    return duel(ann, player=None, **particulars).add("Cy", "HP 100", side="Blue")


def needs(scene, text, by="Ann"):
    """The number to hit, or a list of them for several attacks."""
    plan = scene.plan(text, by)
    return [each.to_hit.tally.total for each in plan.plans] if hasattr(plan, "plans") else plan.to_hit.tally.total


def offered(scene, text="sword at Bo", by="Ann"):
    """What each defence needs against a hit, by its key. The scene is left with the question open."""
    return {key: number for key, number in scene.attack(text, HIT, by).choices if number is not None}
