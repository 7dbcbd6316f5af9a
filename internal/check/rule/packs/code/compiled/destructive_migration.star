DERIVED_TABLE = r"(?i)_(mv|view|tmp)$|(^|\.)tmp_"

def check(change, ctx):
    findings = []
    for operation in as_list(change.after.get("operations")):
        if operation.get("destructive") and not re.search(DERIVED_TABLE, operation.get("table") or ""):
            target = ".".join([part for part in (operation.get("table"), operation.get("column")) if part])
            findings.append({"action": operation["action"].replace("_", " "), "target": target})
    return findings
