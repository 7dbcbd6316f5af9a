def check(change, ctx):
    names = [(change.name, "name")] + [
        (str(column["name"]), "columns[%d]" % i)
        for i, column in enumerate(as_list(change.after.get("columns")))
        if lookup(column, "name", "") and not column.get("quote")
    ]
    return [{"identifier": name, "field": field} for name, field in names if not re.fullmatch("[a-z0-9_]+", name)]
