def check(change, ctx):
    others = [other.name for other in ctx.lookalikes(change.type, change.name) if other.difference == "spelling"]
    if not others or is_deprecated(change.after):
        return []
    return [{"other": other} for other in others if not is_deprecated(ctx.assets(change.type)[other])]
