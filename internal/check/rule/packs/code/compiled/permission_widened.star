def check(change, ctx):
    what = change.name.split("::", 1)[-1]
    if not change.after.get("widens") or what in ctx.params["allowed"]:
        return []
    return [{"value": change.after.get("value") or what}]
