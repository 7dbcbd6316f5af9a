def check(change, ctx):
    findings = []
    for link in ctx.params["links"]:
        if link["from"] != change.type or link["to"] not in ctx.types:
            continue
        targets = None
        for target in values_at(change.after, link["field"]):
            targets = targets or ctx.assets(link["to"])
            if target not in targets and not str(target).startswith("$"):
                near = nearest(str(target), targets)
                hint = "did you mean %s?" % near if near else "define it, or remove it here"
                findings.append({"field": link["field"], "target_type": link["to"], "target": target, "hint": hint})
    return findings
