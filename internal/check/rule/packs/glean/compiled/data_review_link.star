def check(change, ctx):
    return [
        {"review": review, "field": "data_reviews[%d]" % i}
        for i, review in enumerate(as_list(lookup(change.after, "data_reviews", [])))
        if not re.match(r"https?://\S", str(review))
    ]
