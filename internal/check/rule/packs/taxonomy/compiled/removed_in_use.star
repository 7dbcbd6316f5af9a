SHOWN = 3

def check(change, ctx):
    users = []
    for link in ctx.params["links"]:
        if link["to"] == change.type and link["from"] in ctx.types:
            found = ctx.using(link["from"], link["field"], change.old_name or change.name)
            users += [user for user in found if user != change.name or link["from"] != change.type]
    if not users:
        return []
    hint = ", ".join(users[:SHOWN])
    if len(users) > SHOWN:
        hint += " and %d more" % (len(users) - SHOWN)
    return [{"fate": "removed" if change.after == None else "renamed to " + change.name, "hint": hint}]
