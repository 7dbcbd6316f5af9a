def check(change, ctx):
    return [
        {"field": field, "old": change.before[field], "new": change.after[field]}
        for field in ("type", "time_unit", "memory_unit")
        if field in change.before and field in change.after and change.before[field] != change.after[field]
    ]
