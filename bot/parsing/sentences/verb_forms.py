"""The forms of English verbs."""

_IRREGULAR = {
    "take": "took taken", "go": "went gone", "get": "got", "run": "ran", "lie": "lying", "draw": "drew",
    "send": "sent", "see": "saw seeing", "dive": "dove", "fall": "fell", "stand": "stood", "rise": "rose",
    "find": "found", "hide": "hid", "leave": "left", "break": "broke", "come": "came", "hold": "held",
    "keep": "kept", "try": "tries tried", "spend": "spent", "light": "lit", "throw": "threw thrown",
    "swing": "swung", "strike": "struck", "fling": "flung", "bind": "bound", "bring": "brought", "give": "gave",
    "do": "did", "empty": "empties emptied",
}  # fmt: skip


def inflections(verb: str) -> set[str]:
    """Every form of a verb, along with some that nobody will type."""
    stems = {verb.removesuffix("e"), verb + verb[-1]}
    regular = {stem + ending for stem in stems for ending in ("ing", "ed")}
    return {verb, f"{verb}s", f"{verb}es", *regular, *_IRREGULAR.get(verb, "").split()}


def forms_of(verbs: str) -> frozenset[str]:
    """Of all the verbs in a list that is separated by spaces."""
    return frozenset(form for verb in verbs.split() for form in inflections(verb))
