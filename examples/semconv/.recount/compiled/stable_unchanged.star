def value_type(definition):
    """Returns the type of an attribute's values, which for an enum is its members'."""
    values = values_at(definition, "type.members.value")
    return type(values[0]) if values else definition.get("type")

def check(change, ctx):
    before, after = change.before, change.after
    if before.get("stability") != "stable":
        return []
    if after == None:
        return [{"breach": "is removed"}]
    findings = []
    if change.change == "renamed":
        findings.append({"breach": "is renamed to " + change.name})
    for field in ("stability", "unit", "instrument"):
        if before.get(field) != after.get(field):
            findings.append({"field": field, "breach": "its %s changes from %s to %s" % (field, before.get(field), after.get(field))})
    if value_type(before) != value_type(after):
        findings.append({"field": "type", "breach": "its type changes from %s to %s" % (value_type(before), value_type(after))})
    kept = values_at(after, "type.members.value")
    for member in lookup(before, "type.members", []):
        if member.get("stability") == "stable" and member.get("value") not in kept:
            findings.append({"field": "type.members", "breach": "it loses the value %s" % member.get("value")})
    return findings
