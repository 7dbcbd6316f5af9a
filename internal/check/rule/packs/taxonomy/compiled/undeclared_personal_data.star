def check(change, ctx):
    if lookup(change.after, ctx.params["declaration_field"]) != None:
        return []
    if lookup(change.after, ctx.params["type_field"]) in ctx.params["exempt_types"]:
        return []

    # The last words say what a value is: contact_email is one, email_template is not.
    parts = words(change.name)
    if parts:
        parts[-1] = singular(parts[-1])
    for start in range(max(0, len(parts) - 3), len(parts)):
        term = " ".join(parts[start:])
        if term in ctx.params["terms"]:
            return [{"term": term}]
    return []
