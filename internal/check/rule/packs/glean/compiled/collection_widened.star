LEVELS = {"technical": 1, "interaction": 2, "stored_content": 3, "web_activity": 3, "highly_sensitive": 4}

def level(definition):
    return max([0] + [LEVELS.get(str(name), 0) for name in as_list(definition.get("data_sensitivity"))])

def check(change, ctx):
    before, after = change.before, change.after
    if [review for review in as_list(after.get("data_reviews")) if review not in as_list(before.get("data_reviews"))]:
        return []
    grown = []
    if level(before) and level(after) > level(before):
        grown.append("becomes more sensitive")
    if after.get("expires") == "never" and before.get("expires", "never") != "never":
        grown.append("becomes permanent")
    if after.get("include_client_id") == True and before.get("include_client_id") == False:
        grown.append("gains the client id")
    return [{"what": what} for what in grown]
