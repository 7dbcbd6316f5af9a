def check(change, ctx):
    expires = str(lookup(change.after, "expires", ""))
    if re.fullmatch(r"\d{4}-\d\d-\d\d", expires) and expires < ctx.today and not change.after.get("disabled"):
        return [{}]
    return []
