DIFFERENCES = {"plural": "singular and plural", "order": "the same words in another order", "typo": "one letter apart"}

def check(change, ctx):
    return [
        {"other": other.name, "difference": DIFFERENCES[other.difference]}
        for other in ctx.lookalikes(change.type, change.name)
        if other.difference in DIFFERENCES
    ]
