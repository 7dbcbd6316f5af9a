def check(change, ctx):
    also, ignore = ctx.params["also"], ctx.params["ignore"]
    return [
        {"field": d.field, "at": d.at, "difference": d.message, "property": d.message.partition(" ")[0], "what": d.message.partition(" ")[2]}
        for d in change.differences
        if (d.breaking or d.id in also) and d.id not in ignore
    ]
