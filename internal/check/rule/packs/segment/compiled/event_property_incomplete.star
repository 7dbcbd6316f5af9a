def needs_description(definition):
    """A constant, such as the event's name, explains itself, and a reference is described at its target."""
    if type(definition) != "dict" or "const" in definition or "$ref" in definition or "allOf" in definition:
        return False
    return len(as_list(definition.get("enum"))) != 1 and not str(definition.get("description") or "").strip()

def check(change, ctx):
    findings = []
    for property in schema_properties(change.after):
        missing = ["description"] if needs_description(property.definition) else []
        if not any([lookup(property.definition, key) for key in ["type", "enum", "const", "$ref", "oneOf", "anyOf", "allOf"]]):
            missing.append("type")
        findings += [{"field": property.field, "property": property.label, "missing": what} for what in missing]
    return findings
