def check(change, ctx):
    brief = str(lookup(change.after, "brief", "")).strip()
    return [{}] if brief and not brief.endswith(".") else []
