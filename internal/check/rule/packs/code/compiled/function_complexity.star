def check(change, ctx):
    symbol = change.after
    if symbol.get("kind") not in ("function", "method") or symbol.get("test"):
        return []
    complexity = symbol.get("complexity", 0)
    if complexity > max(ctx.params["limit"], lookup(change.before, "complexity", 0)):
        return [{}]
    return []
