def check(change, ctx):
    if is_deprecated(change.before) or any([d.id == "still-available" for d in change.differences]):
        return []
    return [{"fate": "removed" if change.after == None else "renamed to " + change.name}]
