def check(change, ctx):
    return [
        {"field": d.field, "at": d.at, "mistake": d.message}
        for d in change.differences
        if d.id in ["reference-broken"]
    ]
