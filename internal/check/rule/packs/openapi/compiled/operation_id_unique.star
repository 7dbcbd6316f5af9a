def check(change, ctx):
    operation_id = lookup(change.after, "operationId", "")
    if not operation_id:
        return []
    others = [name for name in ctx.using("operation", "operationId", operation_id) if name != change.name]
    return [{"other": others[0]}] if others else []
