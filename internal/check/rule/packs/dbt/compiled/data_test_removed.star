def tests(holder):
    names = {}
    for test in as_list(lookup(holder, "tests", [])) + as_list(lookup(holder, "data_tests", [])):
        if type(test) == "dict" and test:
            test = test.get("test_name") or list(test.keys())[0]
        names[str(test)] = True
    return names

def by_place(name, table):
    """Returns the field and the tests of the table and of each of its columns."""
    places = {name: ("", tests(table))}
    holders = [("", table)] + [("versions[%d]." % i, version) for i, version in enumerate(as_list(table.get("versions")))]
    for prefix, holder in holders:
        places[name][1].update(tests(holder))
        for i, column in enumerate(as_list(lookup(holder, "columns", []))):
            place = "%s.%s" % (name, str(lookup(column, "name", "")).lower())
            places.setdefault(place, ("%scolumns[%d]" % (prefix, i), {}))[1].update(tests(column))
    return places

def check(change, ctx):
    before = by_place(change.name, change.before)
    return [
        {"place": place, "test": test, "field": field}
        for place, (field, kept) in by_place(change.name, change.after).items()
        for test in before.get(place, ("", {}))[1]
        if test not in kept
    ]
