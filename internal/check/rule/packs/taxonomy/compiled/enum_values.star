def all_differ(values):
    """Whether the values are texts that clearly differ. Most do, and this is quicker than taking each in turn."""
    if [value for value in values if type(value) != "string"]:
        return False
    keys = "\n".join(values).lower().replace("-", "").replace(" ", "").replace("_", "").split("\n")
    return len(keys) == len(values) and len(set(keys)) == len(values)

def check(change, ctx):
    field = ctx.params["values_field"]
    values = values_at(change.after, field)
    if not values and lookup(change.after, ctx.params["type_field"]) == ctx.params["enum_type"]:
        return [{"field": field, "problem": "the enum has no values; list them under " + field}]
    if len(values) < 2 or all_differ(values):
        return []
    findings = []
    seen = {}
    for value in values:
        key = value
        if type(value) == "string":
            # A leading hyphen is a minus sign.
            key = (value[:1] + value[1:].replace("-", "")).lower().replace(" ", "").replace("_", "")
        if key not in seen:
            seen[key] = value
        elif seen[key] == value:
            findings.append({"field": field, "problem": "%s is listed twice; remove one" % value})
        else:
            findings.append({"field": field, "problem": "%s and %s are one value spelt two ways; keep one" % (seen[key], value)})
    return findings
