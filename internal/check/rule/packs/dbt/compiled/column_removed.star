def check(change, ctx):
    return [
        {"column": d.message.removeprefix("loses the column "), "at": d.at}
        for d in change.differences
        if d.id == "column-removed"
    ]
