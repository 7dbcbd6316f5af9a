def check(change, ctx):
    dependency = change.after
    package = change.name.split("::", 1)[-1]
    if dependency.get("indirect") or package in ctx.params["allowed"]:
        return []
    if dependency.get("dev") and not ctx.params["include_dev"]:
        return []
    return [{"package": package, "wanted": dependency.get("version") or "any version"}]
