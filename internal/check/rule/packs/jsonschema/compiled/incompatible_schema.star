def check(change, ctx):
    also, ignore = ctx.params["also"], ctx.params["ignore"]
    return [
        {"field": d.field, "at": d.at, "difference": d.message}
        for d in change.differences
        if (d.breaking or d.id in also) and d.id not in ignore
    ]
