def check(change, ctx):
    return [] if str(lookup(change.after, "description", "")).strip() else [{}]
