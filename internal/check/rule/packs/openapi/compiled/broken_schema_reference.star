def check(change, ctx):
    schemas = ctx.assets("schema")
    missing = {}
    for target in re.findall(r'"\$ref": ?"#/(?:components/schemas|definitions)/([^"/]+)', json.encode(change.after)):
        target = target.replace("%20", " ").replace("~1", "/").replace("~0", "~")
        if target not in schemas:
            missing[target] = True
    return [{"target": target} for target in missing]
