def check(change, ctx):
    field = ctx.params["parent_field"]
    parent = lookup(change.after, field)
    if parent == None:
        if lookup(change.after, ctx.params["type_field"]) != ctx.params["inherited_type"]:
            return []
        return [{"field": field, "problem": "is inherited but names no parent", "hint": "set " + field}]

    attributes = ctx.assets(change.type)
    if parent not in attributes:
        near = nearest(str(parent), attributes)
        hint = "did you mean %s?" % near if near else "name one that does"
        return [{"field": field, "problem": "inherits from %s, which does not exist" % parent, "hint": hint}]

    seen = set()
    while parent != None and str(parent) not in seen:
        if parent == change.name:
            return [{"field": field, "problem": "ends up inheriting from itself", "hint": "give one attribute of the cycle its own values"}]
        seen.add(str(parent))
        parent = lookup(attributes.get(parent), field)
    return []
