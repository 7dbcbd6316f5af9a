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

def deprecated_values(definition, field):
    members = lookup(definition, field)
    if type(members) == "dict":
        return [value for value, member in members.items() if is_deprecated(member)]
    holder, _, key = field.rpartition(".")
    return [lookup(member, key) for member in as_list(lookup(definition, holder)) if holder and is_deprecated(member)]

def check(change, ctx):
    before, after = values_of(change.before, change, ctx, before = True), values_of(change.after, change, ctx)
    if before == None or after == None:
        return []
    if not after and lookup(change.after, ctx.params["values_field"]) == None:
        # The values are written another way, such as oneOf, or any is allowed.
        narrowed = [d for d in change.differences if d.id == "enum-value-removed" and not d.field]
        return [{"field": ctx.params["values_field"], "lost": d.message.partition("allows ")[2]} for d in narrowed]
    kept = set(after + deprecated_values(change.before, ctx.params["values_field"]))
    lost = [value for value in before if value not in kept]
    return [{"field": ctx.params["values_field"], "lost": lost}] if lost else []
