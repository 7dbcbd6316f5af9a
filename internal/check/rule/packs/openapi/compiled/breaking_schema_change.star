def check(change, ctx):
    return [{"place": change.name, "what": d.message, "at": d.at} for d in change.differences if d.id == "schema-changed" and d.breaking]
