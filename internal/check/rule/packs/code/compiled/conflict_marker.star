def check(change, ctx):
    if change.after.get("kind") not in ("source", "config", "lock") or change.too_large:
        return []
    if "\n>>>>>>> " not in change.source:
        return []
    return [{"line": line.number} for line in change.added_lines if line.text.startswith("<<<<<<< ")][:1]
