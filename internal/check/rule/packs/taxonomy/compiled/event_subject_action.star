# Words that end in "ed" and are no past tense.
NOT_VERBS = ["bed", "embed", "feed", "need", "red", "seed", "shed", "speed"]

def is_action(word, ctx):
    return word.endswith("ed") and word not in NOT_VERBS or word in ctx.params["irregular_actions"]

def is_entity(parts, entities):
    return entities.has(" ".join(parts)) or entities.has("_".join(parts)) or entities.has("".join(parts))

def check(change, ctx):
    entities = ctx.reference[ctx.params["entities"]]
    parts = words(change.name)
    subject = 0
    for count in range(1, len(parts) + 1):
        if is_entity(parts[:count], entities):
            if count < len(parts) and is_action(parts[count], ctx):
                return []
            subject = count
    if subject == 0:
        near = nearest(" ".join(parts[:1]), entities)
        return [{"hint": "it must start with one of %s%s" % (ctx.params["entities"], ", such as " + near if near else "")}]
    entity = to_case(" ".join(parts[:subject]), "Title Case")
    found = ", not " + parts[subject].title() if subject < len(parts) else ""
    return [{"hint": "a verb in the past tense must follow %s%s" % (entity, found)}]
