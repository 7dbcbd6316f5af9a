def check(change, ctx):
    return [] if str(change.after.get("description") or "").strip() else [{}]
