UNKNOWN = "{?}"

def shape(path):
    return re.sub(r"\{[^?}][^}]*\}", "{}", path)

def same_path(a, b):
    if UNKNOWN in a or UNKNOWN in b:
        a, b = a.split(UNKNOWN)[-1], b.split(UNKNOWN)[-1]
        return a.endswith(b) or b.endswith(a)
    return a == b

def answers(route, method, path):
    same_method = route["method"] == method or "ANY" in (route["method"], method)
    return same_method and same_path(shape(route["path"]), path)

def check(change, ctx):
    before = change.before
    if any([re.search(r"(?i)\b(deprecated|obsolete)\b", guard) for guard in as_list(before.get("guards"))]):
        return []
    path = shape(before["path"])
    if any([answers(other.after, before["method"], path) for other in ctx.changes if other.after]):
        return []
    return [{"fate": "now " + change.name if change.after else "removed"}]
