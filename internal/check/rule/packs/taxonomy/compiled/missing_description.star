PLACEHOLDER = r"(TODO|TBD|FIXME|XXX)\b|(?i:(todo|tbd|tba|n/?a|none|null|description|test)?[^\pL\pN]*$)"

def problem(name, description):
    if description == None:
        return "is missing"
    text = str(description).strip()
    if text == "":
        return "is empty"
    if re.match(PLACEHOLDER, text):
        return "is a placeholder"
    if len(text) < 2 * len(name) and words(text) == words(name):
        return "only repeats the name"
    return None

def check(change, ctx):
    field = ctx.params["description_field"]
    found = problem(change.name, lookup(change.after, field))
    if not found or change.name in ctx.params["exempt"] or is_deprecated(change.after):
        return []
    return [{"field": field, "problem": found}]
