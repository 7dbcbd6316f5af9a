BUILT_IN = ["file", "symbol", "dependency", "route", "migration", "setting", "permission", "import", "changeset"]

def is_covered_elsewhere(name, change, ctx):
    """Whether the asset went to another scope or type, or went with a parent that is reported itself."""
    if change.after == None and any([other.name == name and other.before == None for other in ctx.changes]):
        return True
    steps = name.split(".")
    parents = [".".join(steps[:count]) for count in range(1, len(steps))]
    for other_type in ctx.types:
        if other_type in BUILT_IN or other_type == change.type:
            continue
        before, after = ctx.assets(other_type, before = True), ctx.assets(other_type)
        if name in after and name not in before or any([parent in before and parent not in after for parent in parents]):
            return True
    return False

def check(change, ctx):
    name = change.old_name or change.name
    if is_deprecated(change.before) or any([lookup(change.before, field) for field in ctx.params["deprecated_fields"]]):
        return []
    if any([name in values_at(change.after, field) for field in ctx.params["alias_fields"]]):
        return []
    if any([d.id == "still-available" for d in change.differences]) or is_covered_elsewhere(name, change, ctx):
        return []
    return [{"fate": "removed" if change.after == None else "renamed to " + change.name}]
