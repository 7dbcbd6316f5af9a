def check(change, ctx):
    properties = lookup(change.after.get("schema", change.after), "properties", None)
    findings = []
    for name, definition in properties.items() if type(properties) == "dict" else []:
        missing = []
        if not str(lookup(definition, "description", "") or "").strip():
            missing.append("description")
        if not lookup(definition, "type", None) and not lookup(definition, "enum", None):
            missing.append("type")
        findings += [{"property": name, "missing": what, "field": ("schema.properties." if "schema" in change.after else "properties.") + name} for what in missing]
    return findings
