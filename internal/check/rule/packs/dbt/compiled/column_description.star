def check(change, ctx):
    return [
        {"column": column["name"], "field": "columns[%d]" % i}
        for i, column in enumerate(as_list(change.after.get("columns")))
        if lookup(column, "name", "") and not str(column.get("description") or "").strip()
    ]
