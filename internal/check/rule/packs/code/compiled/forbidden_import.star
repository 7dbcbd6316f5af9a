def check(change, ctx):
    if not path_matches(change.after["from"], ctx.params["from"]):
        return []
    target = change.after["to"]
    names = [target]
    if change.after.get("external"):
        names += [target[:i] for i in range(len(target)) if target[i] in ".:\\"]
    if not any([path_matches(name, ctx.params["to"]) for name in names]):
        return []
    return [{"importers": ctx.params["from"], "forbidden": ctx.params["to"]}]
