PLACEHOLDER = r"<[^<>]*>|\{[^{}]*\}|\*"

def in_style(name, style):
    if style == "dot.case" and "." in name:
        return ".".join([part if re.fullmatch(PLACEHOLDER, part) else to_case(part, "snake_case") for part in name.split(".")])
    return to_case(name, style)

def follows(name, style):
    steps = [step for step in name.split(".") if not re.fullmatch(PLACEHOLDER, step)]
    return is_case(".".join(steps), style) or style == "dot.case" and len(steps) > 1 and all([re.fullmatch("[a-z0-9]+(_[a-z0-9]+)*", step) for step in steps])

def check(change, ctx):
    style = ctx.params["styles"].get(change.type)
    if style == None:
        fail("the styles param has no entry for " + change.type)
    if is_case(change.name, style) and (style == "dot.case" or "." not in change.name):
        return []
    prefix = max([prefix for prefix in ctx.params["prefixes"] if change.name.startswith(prefix)] + [""], key = len)
    name = change.name[len(prefix):]
    if follows(name, style) or follows(change.name, style):
        return []
    suggestion = in_style(name, style)
    return [{"style": style, "suggestion": prefix + suggestion if follows(suggestion, style) else "something that starts with a letter"}]
