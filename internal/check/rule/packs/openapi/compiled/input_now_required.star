def required(operation):
    """Returns the field of each required input, by its description."""
    found = {}
    for i, parameter in enumerate(as_list(lookup(operation, "parameters", []))):
        place = lookup(parameter, "in", "path")
        if place != "path" and lookup(parameter, "required", False) == True:
            found["the %s parameter %s" % (place, lookup(parameter, "name", ""))] = "parameters[%d]" % i
    if lookup(operation, "requestBody.required", False) == True:
        found["a request body"] = "requestBody"
    return found

def check(change, ctx):
    before = required(change.before)
    return [{"input": what, "field": field} for what, field in required(change.after).items() if what not in before]
