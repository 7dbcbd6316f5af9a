def check(change, ctx):
    if re.search(ctx.params["unstable"], change.old_name or change.name):
        return []
    return [{"what": d.message, "at": d.at} for d in change.differences if d.id == "renamed"]
