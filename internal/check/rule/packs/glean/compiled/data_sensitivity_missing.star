def check(change, ctx):
    return [] if lookup(change.after, "data_sensitivity", None) else [{}]
