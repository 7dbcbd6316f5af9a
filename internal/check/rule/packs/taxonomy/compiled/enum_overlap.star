def check(change, ctx):
    field, deprecated = ctx.params["values_field"], ctx.params["deprecated_field"]
    values = values_at(change.after, field)
    if not values or lookup(change.after, deprecated):
        return []
    values = set(values)
    if change.fields and values == set(values_at(change.before, field)):
        return []

    # The least count that reaches the threshold, spared from rounding errors.
    needed = max(ctx.params["min_shared"], int(ctx.params["threshold"] * len(values) + 0.999999))
    for other in ctx.overlapping(change.type, field, values, min_shared = needed, min_size = len(values), limit = 50):
        if other.name == change.name or other.size == len(values) and other.shared < len(values):
            continue
        if not lookup(ctx.assets(change.type)[other.name], deprecated):
            return [{"field": field.split(".")[0], "other": other.name, "hint": "%d of its %d" % (other.shared, len(values))}]
    return []
