def text(operation, field):
    return str(lookup(operation, field, "") or "").strip()

def check(change, ctx):
    if text(change.after, "$ref"):
        return []
    missing = []
    if not text(change.after, "operationId"):
        missing.append("operationId")
    if not text(change.after, "summary") and not text(change.after, "description"):
        missing.append("summary or description")
    if not any([re.match(r"[123]|default|\$ref", str(code)) for code in lookup(change.after, "responses", {}) or {}]):
        missing.append("successful response")
    return [{"missing": what} for what in missing]
