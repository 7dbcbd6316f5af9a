def check(change, ctx):
    return [{"what": d.message, "at": d.at} for d in change.differences if d.id == "column-undocumented"]
