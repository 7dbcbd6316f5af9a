def missing_components(change, ctx):
    # In another file than the description's main one, # is the top of that file.
    if re.search(r"\.(json|ya?ml)$", change.scope) and change.path != change.scope:
        return {}
    schemas = ctx.assets("schema")
    missing = {}
    for target in re.findall(r'"\$ref": ?"#/(?:components/schemas|definitions)/([^"/]+)', json.encode(change.after)):
        target = target.replace("%20", " ").replace("~1", "/").replace("~0", "~")
        if target not in schemas and "%" not in target:
            missing[target] = True
    return missing

def check(change, ctx):
    missing = missing_components(change, ctx)
    return [{"target": target} for target in missing] + [
        {"target": d.field, "at": d.at}
        for d in change.differences
        if d.id == "reference-broken" and d.field.split("/")[-1] not in missing
    ]
