def check(change, ctx):
    levels = ctx.params["levels"]
    stability = change.after.get("stability")
    findings = []
    if stability not in levels:
        findings.append({"problem": "set stability to one of " + ", ".join(levels)})
    for i, member in enumerate(lookup(change.after, "type.members", [])):
        field = "type.members[%d]" % i
        if member.get("stability") not in levels:
            findings.append({"field": field, "problem": "the member %s needs a stability" % member.get("id")})
        elif member["stability"] == "stable" and stability != "stable":
            findings.append({"field": field, "problem": "the member %s cannot be stable before its attribute is" % member.get("id")})
    return findings
