def check(change, ctx):
    before = change.before
    if not before.get("public") or before.get("deprecated") or before.get("aliased"):
        return []
    if re.search(ctx.params["private_paths"], change.old_path or change.path):
        return []
    if change.name.endswith("__"):
        return []
    if change.after == None:
        return [{"fate": "removed"}]
    if change.change == "renamed":
        return [{"fate": "now " + change.name.split("::", 1)[-1]}]
    if not change.after.get("public"):
        return [{"fate": "now private"}]
    if change.after.get("lost_import"):
        return [{"fate": "now in " + change.path + ", so imports from " + change.after["lost_import"] + " break"}]
    return []
