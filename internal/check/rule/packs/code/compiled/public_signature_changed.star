WORDING = {
    "parameter_required": "%s must now be passed",
    "parameter_removed": "the parameter %s is removed",
    "parameter_moved": "the parameter %s is in another place",
    "parameter_kind_changed": "%s must be passed in another way",
    "base_removed": "it no longer inherits from %s",
    "overload_removed": "an overload is removed%s",
    "kind_changed": "it is another kind of thing%s",
}

# Elsewhere a wider type, or a hint, is as likely as a break.
TYPE_WORDING = {
    "parameter_type_changed": "%s has another type",
    "result_changed": "its result has another type%s",
}
STRICT_TYPES = r"\.(go|java|rs)$"

# A change to any other type may be one to an alias, or to an interface that the old type fits.
BASIC_TYPE = r"(u?int\d*|float\d*|[iuf]\d+|[iu]size|bool|boolean|byte|rune|char|long|short|double|void|string|String|error)$"

def gains_only_basic_types(before, after):
    old = re.findall(r"\w+", before.get("signature", ""))
    new = re.findall(r"\w+", after.get("signature", ""))
    gained = [word for word in new if len([w for w in new if w == word]) > len([w for w in old if w == word])]
    return len(gained) > 0 and all([re.match(BASIC_TYPE, word) for word in gained])

def is_injected(change):
    """Tells a constructor that a framework calls, with the services that it asks for."""
    parts = change.name.split("::", 1)[-1].split(".")
    if len(parts) < 2 or parts[-1] != parts[-2]:
        return False
    declaration = str(change.before.get("decorators")) + change.before.get("signature", "")
    return re.search(r"Controller\(|Inject|Autowired|[(,]\s*I[A-Z][a-z]", declaration) != None

def check(change, ctx):
    before = change.before
    if not before.get("published") or before.get("deprecated") or re.search(ctx.params["private_paths"], change.path):
        return []

    # Scala keeps an old overload without its defaults beside the new one, which reads as a break.
    if is_injected(change) or change.path.endswith(".scala"):
        return []
    wording = dict(WORDING)
    if change.path.endswith(".swift"):  # callers go by labels, and skip a new one that has a default
        wording.pop("parameter_moved")
    if re.search(STRICT_TYPES, change.path) and gains_only_basic_types(before, change.after):
        wording.update(TYPE_WORDING)
    breaks = [b for b in as_list(change.after.get("breaks")) if b["kind"] in wording]
    what = [wording[b["kind"]] % b.get("name", "") for b in breaks]
    return [{"what": ", ".join(what)}] if what else []
