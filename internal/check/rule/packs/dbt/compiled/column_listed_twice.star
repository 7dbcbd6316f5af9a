def check(change, ctx):
    counts = {}
    findings = []
    for i, column in enumerate(as_list(change.after.get("columns"))):
        name = str(lookup(column, "name", "")).lower()
        counts[name] = counts.get(name, 0) + 1
        if name and counts[name] == 2:
            findings.append({"column": name, "field": "columns[%d]" % i})
    return findings
