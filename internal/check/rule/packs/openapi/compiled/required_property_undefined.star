def check(change, ctx):
    properties = lookup(change.after, "properties", None)
    if not properties or any([key in change.after for key in ("allOf", "anyOf", "oneOf", "$ref", "patternProperties")]):
        return []
    return [
        {"property": name, "field": "required[%d]" % i}
        for i, name in enumerate(as_list(change.after.get("required")))
        if type(name) == "string" and name not in properties
    ]
