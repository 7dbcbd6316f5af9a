def check(change, ctx):
    key = "fields" if "fields" in change.after else "values"
    findings = []
    taken = {}
    for i, member in enumerate(as_list(change.after.get(key))):
        name, number = member["name"], member["number"]
        conflicts = []

        # The values of an enum may be aliases of each other.
        if key == "fields" and number in taken:
            conflicts.append("%s and %s share the number %d" % (taken[number], name, number))
        if any([first <= number and number <= last for first, last in as_list(change.after.get("reserved"))]):
            conflicts.append("%s has the reserved number %d" % (name, number))
        if name in as_list(change.after.get("reserved_names")):
            conflicts.append("the name %s is reserved" % name)
        taken.setdefault(number, name)
        findings += [{"what": what, "field": "%s[%d]" % (key, i)} for what in conflicts]
    return findings
