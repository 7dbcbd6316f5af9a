def check(change, ctx):
    files = change.after["files"]
    causes = [file for file in files if path_matches(file, ctx.params["when"])]
    if not causes or overlap(as_list(change.after.get("labels")), ctx.params["unless_label"]):
        return []
    if any([path_matches(file, ctx.params["require"]) for file in files]):
        return []
    return [{"hint": causes[0]}]
