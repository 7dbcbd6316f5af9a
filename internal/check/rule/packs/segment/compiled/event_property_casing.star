def check(change, ctx):
    case = ctx.params["case"]
    return [
        {"property": name, "wanted": to_case(name, case), "field": ("schema.properties." if "schema" in change.after else "properties.") + name}
        for name in lookup(change.after.get("schema", change.after), "properties", None) or {}
        if type(name) == "string" and not is_case(name, case)
    ]
