def check(change, ctx):
    return [{}] if change.before.get("operations") != change.after.get("operations") else []
