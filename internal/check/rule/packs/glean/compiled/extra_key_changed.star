def keys(metric):
    extra = lookup(metric, "extra_keys", {})
    names = extra.keys() if type(extra) == "dict" else []
    return {"extra_keys": {name: {"type": lookup(extra[name], "type", "string"), "deprecated": is_deprecated(extra[name])} for name in names}}

def check(change, ctx):
    differences = schema_differences(keys(change.before), keys(change.after))
    return [{"field": d.field, "difference": d.message} for d in differences if d.breaking]
