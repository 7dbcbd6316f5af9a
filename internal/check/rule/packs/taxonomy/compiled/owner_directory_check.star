def check(change, ctx):
    findings = []
    for field in ctx.params["owner_fields"]:
        for email in values_at(change.after, field):
            if not ctx.reference[ctx.params["directory"]].has(email):
                findings.append({"field": field, "owner_field": field, "email": email})
    return findings
