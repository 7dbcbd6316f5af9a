def check(change, ctx):
    if change.after.get("deprecated"):
        return []
    assets = ctx.assets(change.type)
    return [
        {"other": other.name}
        for other in ctx.lookalikes(change.type, change.name)
        if words(other.name) == words(change.name) and not assets[other.name].get("deprecated")
    ]
