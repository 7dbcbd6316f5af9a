def check(change, ctx):
    return [{}] if change.after.get("kind") == "environment" else []
