def type_of(definition, change, ctx, before = False):
    """Returns an attribute's type, or that of the one it inherits from."""
    for _ in range(100):
        parent = lookup(definition, ctx.params["parent_field"])
        if parent == None:
            return lookup(definition, ctx.params["type_field"])
        definition = ctx.assets(change.type, before = before).get(parent)

    # A cycle is another rule's finding.
    return None

def check(change, ctx):
    old, new = type_of(change.before, change, ctx, before = True), type_of(change.after, change, ctx)
    if old == None or new == None or old == new:
        return []
    if type(old) == "string" and type(new) == "string":
        return [{"field": ctx.params["type_field"], "old_type": old, "new_type": new}]

    # A list of types, or a type with members, may be reworded or reordered and stay the same.
    for d in schema_differences({"type": old}, {"type": new}):
        if d.id == "type-changed" and not d.field:
            types = re.search("from (.*) to (.*)", d.message)
            return [{"field": ctx.params["type_field"], "old_type": types.group(1), "new_type": types.group(2)}]
    return []
