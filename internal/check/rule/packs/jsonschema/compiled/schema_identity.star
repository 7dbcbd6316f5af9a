def stem(path):
    return words(path.split("/")[-1].split(".")[0])

def iglu_mismatch(change):
    own = [lookup(change.after, "self." + key) for key in ["vendor", "name", "format", "version"]]
    expected = "/".join([str(step) for step in own])
    if None in own or "/jsonschema/" not in change.path or ("/" + change.path.removesuffix(".json")).endswith("/" + expected):
        return []
    return [{"field": "self", "problem": "says that it is %s, which is not its path" % expected}]

def shared_id(change, ctx):
    id = lookup(change.after, "$id")
    if type(id) != "string" or id.startswith("#") or not id:
        return []

    # An $id that many have is a placeholder. A file may be kept in two places, or as its latest version.
    others = [name for name in ctx.using(change.type, "$id", id) if name != change.name]
    if len(others) != 1:
        return []
    own, other = stem(change.name), stem(others[0])
    is_version = re.match(r"v?\d", "".join(own))
    if own == other and not is_version or any([name in [["current"], ["latest"]] for name in [own, other]]):
        return []
    if change.name.rpartition(".")[0] == others[0].rpartition(".")[0] and change.name.endswith((".json", ".yaml", ".yml")):
        return []
    return [{"field": "$id", "problem": "has the $id of " + others[0]}]

def borrowed_constant(change, ctx):
    """Finds the constant that names another schema, as a copied file keeps it."""
    findings = []
    properties = lookup(change.after, "properties")
    for name, definition in properties.items() if type(properties) == "dict" else []:
        for keyword in ["const", "enum"]:
            values = as_list(lookup(definition, keyword))
            if len(values) != 1 or type(values[0]) != "string" or words(values[0]) == stem(change.name):
                continue
            field = "properties.%s.%s" % (name, keyword)
            for other in ctx.using(change.type, field, values[0]):
                if stem(other) == words(values[0]) and lookup(ctx.assets(change.type)[other], field) == definition[keyword]:
                    findings.append({"field": field, "problem": "has the %s %s, which names %s" % (name, values[0], other)})
    return findings

def check(change, ctx):
    return iglu_mismatch(change) + shared_id(change, ctx) + borrowed_constant(change, ctx)
