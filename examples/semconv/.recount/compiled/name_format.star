def check(change, ctx):
    if change.after.get("deprecated") or is_case(change.name, "dot.case"):
        return []
    return [{"suggestion": ".".join([to_case(part, "snake_case") for part in change.name.split(".")])}]
