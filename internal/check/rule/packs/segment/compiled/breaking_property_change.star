def properties(event):
    found = lookup(event.get("schema", event), "properties", None)
    return found if type(found) == "dict" else {}

def required(event):
    flagged = [name for name, definition in properties(event).items() if lookup(definition, "required", False) == True]
    return [str(name) for name in as_list(lookup(event, "schema.required", []))] + flagged

def lost(old, new, key):
    kept = as_list(lookup(new, key, []))
    return [str(value) for value in as_list(lookup(old, key, [])) if kept and value not in kept]

def check(change, ctx):
    after = properties(change.after)
    found = [(name, "becomes required") for name in required(change.after) if name not in required(change.before)]
    for name, old in properties(change.before).items():
        if name not in after:
            found.append((name, "is removed"))
            continue
        if lost(old, after[name], "type"):
            found.append((name, "can no longer be of type " + " or ".join(lost(old, after[name], "type"))))
        if lost(old, after[name], "enum"):
            found.append((name, "no longer allows " + ", ".join(lost(old, after[name], "enum"))))
    return [{"property": name, "what": what, "field": ("schema.properties." if "schema" in change.after else "properties.") + name} for name, what in found]
