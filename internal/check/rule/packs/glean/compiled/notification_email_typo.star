def check(change, ctx):
    findings = []
    for i, email in enumerate(as_list(lookup(change.after, "notification_emails", []))):
        email = str(email)
        uses = max(1, len(ctx.using("metric", "notification_emails", email)))
        for ending in (".com", ".org", ".net"):
            usual = email.rsplit(".", 1)[0] + ending
            if len(ctx.using("metric", "notification_emails", usual)) > uses:
                findings.append({"email": email, "usual": usual, "field": "notification_emails[%d]" % i})
                break
    return findings
