def values_of(definition, change, ctx, before = False):
    """Returns an enum's own values, or else those that it inherits."""
    for _ in range(100):
        values = values_at(definition, ctx.params["values_field"])
        parent = lookup(definition, ctx.params["parent_field"])
        if values or parent == None:
            return values
        definition = ctx.assets(change.type, before = before).get(parent)
        if definition == None:
            break

    # Broken inheritance is another rule's finding.
    return None

def check(change, ctx):
    before, after = values_of(change.before, change, ctx, before = True), values_of(change.after, change, ctx)
    if before == None or after == None:
        return []
    kept = set(after)
    lost = [value for value in before if value not in kept]
    return [{"field": ctx.params["values_field"], "lost": lost}] if lost else []
