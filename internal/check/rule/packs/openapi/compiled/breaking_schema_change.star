# Starlark has no while loop; these loops end when their list of work does.
FOREVER = 1 << 30

def merge(nodes, schemas, skipped):
    """Folds schemas into one view, following every $ref but the skipped ones."""
    view = {"types": {}, "values": {}, "refs": {}, "children": {}, "open": False, "unknown": False}
    work = list(nodes)
    for _ in range(FOREVER):
        if not work:
            break
        node = work.pop()
        if type(node) != "dict":
            continue
        ref = node.get("$ref")
        if type(ref) == "string" and ref not in view["refs"]:
            view["refs"][ref] = True
            if schemas != None and ref not in skipped:
                target = schemas.get(ref.split("/")[-1]) if ref.startswith("#/") else None
                view["unknown"] = view["unknown"] or target == None
                work.append(target)
        parts = [part for key in ("allOf", "anyOf", "oneOf") for part in as_list(node.get(key))]
        work.extend(parts)
        values = as_list(node.get("enum")) + ([node["const"]] if "const" in node else [])
        for value in values:
            view["values"][str(value)] = True
        for name in [name for name in as_list(node.get("type")) if name not in ("null", None)]:
            view["types"][str(name)] = True
            view["open"] = view["open"] or (not values and not parts and name in ("string", "integer", "number"))
        if type(node.get("properties")) == "dict":
            for name, child in node["properties"].items():
                view["children"].setdefault("." + name, []).append(child)
        if "items" in node:
            view["children"].setdefault("[]", []).append(node["items"])
    return view

def losses(old, new):
    found = []
    types = [name for name in old["types"] if name not in new["types"] and not (name == "integer" and "number" in new["types"])]
    if types and new["types"]:
        found.append("changed its type from %s to %s" % (" or ".join(sorted(old["types"])), " or ".join(sorted(new["types"]))))
    values = [value for value in old["values"] if value not in new["values"] and value != "None"]
    if values and new["values"] and not new["open"]:
        found.append("no longer allows " + ", ".join(sorted(values)))
    return found

def check(change, ctx):
    old_schemas, schemas = ctx.assets("schema", before = True), ctx.assets("schema")
    findings = []
    seen = {}
    work = [(change.name, "", [change.before], [change.after])]
    for _ in range(FOREVER):
        if not work:
            break
        place, field, before, after = work.pop()

        # Starlark refuses to compare deeply nested values, so their text is compared.
        pair = (json.encode(before), json.encode(after))
        if pair[0] == pair[1]:
            continue

        # A schema that both sides refer to answers for its own changes.
        old_refs, new_refs = merge(before, None, {})["refs"], merge(after, None, {})["refs"]
        shared = {ref: True for ref in old_refs if ref in new_refs}
        if len(shared) < max(len(old_refs), len(new_refs)):
            if pair in seen:
                continue
            seen[pair] = True
        old, new = merge(before, old_schemas, shared), merge(after, schemas, shared)
        if old["unknown"] or new["unknown"]:
            continue
        whole = merge(after, schemas, {}) if shared else new
        lost = losses(old, whole)
        findings.extend([{"place": place, "what": what, "field": field.lstrip(".")} for what in lost])
        for step, children in old["children"].items():
            if step in whole["children"]:
                work.append((place + step, field + (".items" if step == "[]" else ".properties" + step), children, whole["children"][step]))
            elif step != "[]" and not lost and not any([lookup(child, "deprecated", False) for child in children]):
                findings.append({"place": place + step, "what": "was removed", "field": (field + ".properties").lstrip(".")})
    return findings
