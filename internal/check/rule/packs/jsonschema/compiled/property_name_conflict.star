def check(change, ctx):
    findings = []
    seen = {}
    for property in schema_properties(change.after):
        holder = property.field[:-len(property.name)]
        prefix = re.match(r"[^\pL\pN]*", property.name).group(0)
        key = (holder, prefix, "".join(words(property.name)) or property.name)
        if key in seen and not is_deprecated(property.definition) and not is_deprecated(seen[key].definition):
            findings.append({"field": property.field, "property": property.label, "other": seen[key].name})
        seen[key] = property
    return findings
