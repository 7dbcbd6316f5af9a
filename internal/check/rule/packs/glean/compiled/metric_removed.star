def has_expired(expires, today):
    # Which version of the application is current is not known here.
    return expires == "expired" or type(expires) == "int" or (days_between(str(expires), today) or 0) > 0

def check(change, ctx):
    if is_deprecated(change.before) or lookup(change.before, "disabled") or has_expired(lookup(change.before, "expires"), ctx.today):
        return []
    if any([other.name == change.name and other.before == None for other in ctx.changes]):
        return []
    return [{"fate": "removed" if change.after == None else "renamed to " + change.name}]
