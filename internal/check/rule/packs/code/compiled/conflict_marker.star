def fenced_lines(source):
    """Returns the numbers of the lines in Markdown's fenced blocks."""
    fenced = {}
    is_open = False
    for index, line in enumerate(source.split("\n")):
        if line.lstrip().startswith(("```", "~~~")):
            is_open = not is_open
        elif is_open:
            fenced[index + 1] = True
    return fenced

def check(change, ctx):
    is_markdown = change.after.get("kind") == "docs" and change.name.lower().endswith(".md")
    if not is_markdown and change.after.get("kind") not in ("source", "config", "lock") or change.too_large:
        return []
    if "\n>>>>>>> " not in change.source:
        return []
    examples = fenced_lines(change.source) if is_markdown else {}
    markers = [line.number for line in change.added_lines if line.text.startswith("<<<<<<< ")]
    return [{"line": number} for number in markers if number not in examples][:1]
