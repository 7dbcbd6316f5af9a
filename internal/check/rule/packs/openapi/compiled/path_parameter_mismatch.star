METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace")

def check(change, ctx):
    wanted = re.findall(r"\{([^}]+)\}", change.name)
    findings = []
    for method in METHODS:
        operation = lookup(change.after, method, None)
        if operation == None or lookup(operation, "$ref", None):
            continue
        parameters = as_list(lookup(change.after, "parameters", [])) + as_list(lookup(operation, "parameters", []))
        declared = {lookup(p, "name", ""): True for p in parameters if lookup(p, "in", "") == "path"}
        problems = ["declares the path parameter %s, which is not in the path" % name for name in declared if name not in wanted]
        if not any([lookup(p, "$ref", None) for p in parameters]):
            problems += ["does not declare the path parameter %s" % name for name in wanted if name not in declared]
        findings += [{"method": method, "problem": problem, "field": method} for problem in problems]
    return findings
