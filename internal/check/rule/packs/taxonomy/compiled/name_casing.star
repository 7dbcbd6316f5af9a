def check(change, ctx):
    style = ctx.params["styles"].get(change.type)
    if style == None:
        fail("the styles param has no entry for " + change.type)
    if is_case(change.name, style):
        return []
    suggestion = to_case(change.name, style)
    return [{"style": style, "suggestion": suggestion if is_case(suggestion, style) else "something that starts with a letter"}]
