def check(change, ctx):
    return [
        {
            "field": (d.field + "." if d.field else "") + "required",
            "at": d.at,
            "property": re.search("requires (.*), which", d.message).group(1),
        }
        for d in change.differences
        if d.id == "required-undefined"
    ]
