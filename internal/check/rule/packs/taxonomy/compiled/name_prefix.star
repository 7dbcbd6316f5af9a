def check(change, ctx):
    prefixes = ctx.params["prefixes"]
    return [{}] if prefixes and not any([change.name.startswith(prefix) for prefix in prefixes]) else []
