def check(change, ctx):
    return [
        {"input": d.message.removeprefix("now requires "), "at": d.at}
        for d in change.differences
        if d.id == "input-required" and d.breaking
    ]
