def plain(data_type):
    return str(data_type).split("(")[0].strip().lower()

def check(change, ctx):
    before = {str(lookup(column, "name", "")).lower(): lookup(column, "data_type", None) for column in as_list(change.before.get("columns"))}
    findings = []
    for i, column in enumerate(as_list(change.after.get("columns"))):
        name = str(lookup(column, "name", ""))
        old, new = before.get(name.lower()), lookup(column, "data_type", None)
        if old and new and plain(old) != plain(new):
            findings.append({"column": name, "old": old, "new": new, "field": "columns[%d].data_type" % i})
    return findings
