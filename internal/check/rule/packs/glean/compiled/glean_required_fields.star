def check(change, ctx):
    required = ["description", "bugs", "data_reviews", "notification_emails"]
    if change.type != "ping":
        required += ["type", "expires"]
    return [{"missing": field, "field": field} for field in required if not str(lookup(change.after, field, "") or "").strip()]
