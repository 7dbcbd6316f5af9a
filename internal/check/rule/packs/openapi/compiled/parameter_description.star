def check(change, ctx):
    return [
        {"parameter": parameter["name"], "field": "parameters[%d]" % i}
        for i, parameter in enumerate(as_list(lookup(change.after, "parameters", [])))
        if lookup(parameter, "name", "") and not str(parameter.get("description") or lookup(parameter, "schema.description", "") or "").strip()
    ]
