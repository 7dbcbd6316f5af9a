def check(change, ctx):
    return [
        {"ping": ping, "field": "send_in_pings[%d]" % i}
        for i, ping in enumerate(as_list(lookup(change.after, "send_in_pings", [])))
        if ping not in ctx.params["built_in"] and str(ping) not in ctx.reference["pings"]
    ]
