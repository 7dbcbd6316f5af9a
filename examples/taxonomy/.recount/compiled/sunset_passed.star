def check(change, ctx):
    overdue = days_between(change.after.get("sunset"), ctx.today)
    return [{}] if overdue != None and overdue > 0 else []
