def check(change, ctx):
    findings = []
    for d in change.differences:
        if d.id == "column-type-changed":
            old, _, new = d.message.removeprefix("changes its type from ").partition(" to ")
            findings.append({"column": d.field, "old": old, "new": new, "field": "columns.data_type", "at": d.at})
    return findings
