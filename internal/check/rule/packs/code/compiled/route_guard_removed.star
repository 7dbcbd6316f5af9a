# These only carry the real guard, which is their argument.
WRAPPERS = r"(?i)^(\w+\.)*(depends|annotated|use_?guards|method_decorator|permission_classes|middleware|\w*async\w*|wrap\w*|service_?filter|type_?filter)\W"

def phrase(text):
    return " ".join(words(re.sub(r"[^A-Za-z0-9]+", " ", text)))

def kind(guard, params):
    """Returns "opens", "csrf", "access" or, for a guard that does not protect, ""."""
    name = phrase(guard if re.match(WRAPPERS, guard) else guard.split("(")[0])
    if re.search(params["opens"], name) or re.search(r"\WpermitAll\W*$", guard):
        return "opens"
    if re.search(params["harmless"], name) or re.search(r"(?i)optional\s*[=:]\s*true", guard):
        return ""
    if not re.search(params["protects"], name):
        return ""
    return "csrf" if re.search("csrf|xsrf|forgery", name) else "access"

def check(change, ctx):
    before = as_list(change.before.get("guards"))
    after = as_list(change.after.get("guards"))
    lost = [guard for guard in before if guard not in after]
    gained = [guard for guard in after if guard not in before]
    lost_kinds = [kind(guard, ctx.params) for guard in lost]
    gained_kinds = [kind(guard, ctx.params) for guard in gained]
    if "opens" in gained_kinds and "opens" not in lost_kinds:
        return [{"what": "is opened by " + gained[gained_kinds.index("opens")]}]

    # Where a route was open anyway, the guards of its class were not in force.
    if any([re.search(r"(?i)allow_?an(y|onymous)", guard) for guard in before]):
        return []

    # Another framework keeps its guards elsewhere, often where they are not seen.
    if change.before.get("framework") != change.after.get("framework"):
        return []
    unreplaced = [guard for guard, k in zip(lost, lost_kinds) if k in ("access", "csrf") and k not in gained_kinds]
    return [{"what": "loses " + ", ".join(unreplaced)}] if unreplaced else []
