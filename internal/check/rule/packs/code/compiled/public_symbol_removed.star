def check(change, ctx):
    before = change.before
    if not is_published(before) or before.get("deprecated") or before.get("aliased"):
        return []
    if before.get("lost_with"):  # its class has the finding
        return []
    if re.search(ctx.params["private_paths"], change.old_path or change.path):
        return []
    if change.name.endswith("__"):
        return []
    after = change.after
    if after == None:
        return [{"fate": "removed"}]
    if change.change == "renamed":
        return [{"fate": "now " + change.name.split("::", 1)[-1]}]
    if after.get("lost_import"):
        return [{"fate": "now in " + change.path + ", so imports from " + after["lost_import"] + " break"}]
    if not is_published(after):
        return [{"fate": "now private"}]
    return []

def is_published(symbol):
    return symbol.get("published", symbol.get("public"))
