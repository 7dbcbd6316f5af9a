def columns(table):
    return {str(lookup(column, "name", "")).lower(): column for column in as_list(table.get("columns"))}

def check(change, ctx):
    if "private" in (change.before.get("access"), lookup(change.before, "config.access", None)):
        return []
    kept = columns(change.after)
    return [{"column": name} for name in columns(change.before) if name and name not in kept]
