def check(change, ctx):
    if is_deprecated(change.before):
        return []
    if change.after == None and change.name in ctx.assets(change.type):
        return [{"fate": "removed in its version %s" % lookup(change.before, "version", 1)}]
    return [{"fate": "removed" if change.after == None else "renamed to " + change.name}]
