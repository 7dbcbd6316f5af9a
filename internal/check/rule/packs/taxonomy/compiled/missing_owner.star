def check(change, ctx):
    fields = ctx.params["owner_fields"]
    for field in fields:
        if any([str(owner).strip() for owner in values_at(change.after, field)]):
            return []
    return [{"field": fields[0]}]
