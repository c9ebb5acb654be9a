"""A mypy plugin, which checks the keywords of `Value.replace` and `Play.set` against the model's fields.

A field that holds a plain number or a flag has its type checked too. Any other takes what pydantic can convert, such
as a list for a tuple or `30+1(3)` for a magazine, so only its name is.
"""

from mypy.nodes import ARG_NAMED_OPT, TypeInfo, Var
from mypy.plugin import Plugin
from mypy.types import AnyType, Instance, NoneType, TypeOfAny, UnionType, get_proper_type

_VALUE, _SET = "rules.core.base.values.Value", "rules.core.engine.play.Play.set"
_PLAIN = ("builtins.int", "builtins.float", "builtins.bool")


def _is_plain(kind):
    kind = get_proper_type(kind)
    if isinstance(kind, UnionType):
        return all(map(_is_plain, kind.items))
    return isinstance(kind, NoneType) or (isinstance(kind, Instance) and kind.type.fullname in _PLAIN)


def _with_fields_of(model, signature):
    """The signature with a keyword for each field in place of its `**changes`."""
    if not isinstance(model := get_proper_type(model), Instance):
        return signature
    fields = {
        name: symbol.node.type if _is_plain(symbol.node.type) else AnyType(TypeOfAny.special_form)
        for owner in reversed(model.type.mro)
        if owner.has_base(_VALUE)
        for name, symbol in owner.names.items()
        if isinstance(symbol.node, Var) and not (symbol.node.is_classvar or name.startswith(("_", "model_config")))
    }
    return signature.copy_modified(
        arg_names=[*signature.arg_names[:-1], *fields],
        arg_types=[*signature.arg_types[:-1], *fields.values()],
        arg_kinds=[*signature.arg_kinds[:-1], *[ARG_NAMED_OPT] * len(fields)],
    )


def _unpacks(context):
    """Keywords that come from `**` are known only when it runs."""
    return any(kind.is_star() for kind in context.context.arg_kinds)


def _replace(context):
    return context.default_signature if _unpacks(context) else _with_fields_of(context.type, context.default_signature)


def _set(context):
    condition = context.type.args[1]
    return context.default_signature if _unpacks(context) else _with_fields_of(condition, context.default_signature)


class _Fields(Plugin):
    def get_method_signature_hook(self, fullname):
        if fullname == _SET:
            return _set
        owner, _, method = fullname.rpartition(".")
        found = self.lookup_fully_qualified(owner) if method == "replace" else None
        return _replace if found and isinstance(found.node, TypeInfo) and found.node.has_base(_VALUE) else None


def plugin(_version):
    return _Fields
