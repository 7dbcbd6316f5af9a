def check(change, ctx):
    fields = ctx.params["owner_fields"]
    for field in fields:
        for owner in values_at(change.after, field):
            if str(owner).strip():
                return []
    return [{"field": fields[0]}]
