def check(change, ctx):
    case = ctx.params["case"]
    findings = []
    for property in schema_properties(change.after):
        prefixes = [prefix for prefix in ctx.params["prefixes"] if property.name.startswith(prefix)]
        prefix = max(prefixes + [""], key = len)
        name = property.name[len(prefix):]
        if case and name and not is_case(name, case):
            findings.append({"field": property.field, "property": property.label, "wanted": prefix + to_case(name, case)})
    return findings
