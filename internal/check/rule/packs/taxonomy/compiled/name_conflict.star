def check(change, ctx):
    return [{"other": other.name} for other in ctx.lookalikes(change.type, change.name) if other.difference == "spelling"]
