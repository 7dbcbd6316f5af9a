def check(change, ctx):
    properties = lookup(change.after.get("schema", change.after), "properties", None) or {}
    return [
        {"property": name, "field": "schema.required"}
        for name in as_list(lookup(change.after, "schema.required", []))
        if type(name) == "string" and name not in properties
    ]
