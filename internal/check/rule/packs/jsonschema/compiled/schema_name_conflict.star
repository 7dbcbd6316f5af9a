def check(change, ctx):
    others = [other.name for other in ctx.lookalikes(change.type, change.name) if other.difference == "spelling"]
    digits = re.findall(r"\d+", change.name)
    return [{"other": other} for other in others if re.findall(r"\d+", other) == digits]
