def check(change, ctx):
    return [{"operation": change.old_name or change.name} for d in change.differences if d.id == "operation-removed" and d.breaking]
