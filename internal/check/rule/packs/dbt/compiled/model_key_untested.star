def check(change, ctx):
    columns = as_list(change.after.get("columns"))
    if not columns:
        return []
    for holder in [change.after] + columns:
        for key in ("tests", "data_tests", "constraints"):
            for test in as_list(lookup(holder, key, [])):
                names = list(test.keys()) + [test.get("type"), test.get("test_name")] if type(test) == "dict" else [test]
                if re.search("unique|primary_key", str(names)):
                    return []
    return [{}]
