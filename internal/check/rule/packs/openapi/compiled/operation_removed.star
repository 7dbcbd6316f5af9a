def route(name):
    return re.sub(r"\{[^}]*\}", "{}", name)

def check(change, ctx):
    if lookup(change.before, "deprecated", False):
        return []
    old = change.old_name or change.name
    if route(old) != old:
        for name in ctx.assets("operation"):
            if route(name) == route(old):
                return []
    return [{"operation": old}]
