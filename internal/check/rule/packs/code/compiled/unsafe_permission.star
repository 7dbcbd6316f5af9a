UNSAFE_KINDS = ["privileged", "host_namespace", "docker_socket", "debuggable", "cleartext"]
UNSAFE_VALUES = r"(?i)^(write-all|pull_request_target|(cap_)?(all|sys_admin))$"
NOT_DEPLOYED = r"(?i)(^|[/._-])(dev|devcontainer|development|debug|local|e2e|tests?|testing|examples?)([/._-]|$)"

def check(change, ctx):
    what = change.name.split("::", 1)[-1]
    kind = change.after.get("kind")
    value = str(change.after.get("value") or what)
    if not change.after.get("widens") or what in ctx.params["allowed"]:
        return []

    # A workflow has the repository's secrets whatever it is called.
    if kind not in ("trigger", "token_scope") and re.search(NOT_DEPLOYED, change.path):
        return []
    if kind in UNSAFE_KINDS:
        return [{"value": kind.replace("_", " ")}]
    return [{"value": value}] if re.match(UNSAFE_VALUES, value) else []
