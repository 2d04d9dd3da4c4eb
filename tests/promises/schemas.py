"""What a new OpenAPI document has lost of an old one."""

import operator

# A request that was within the old limit must be within the new.
_LIMITS = dict.fromkeys(("maximum", "maxLength", "maxItems"), operator.ge)
_LIMITS |= dict.fromkeys(("minimum", "minLength", "minItems"), operator.le)


def lost_from_api(old, new):
    """A line for each loss."""
    return list(_Comparison(old, new).document())


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def document(self):
        old, new = self.old["components"], self.new["components"]
        for part in ("schemas", "securitySchemes"):
            yield from (f"{name} has gone" for name in old[part].keys() - new[part].keys())
        if self.old["servers"] != self.new["servers"]:
            yield "the prefix has changed"
        for path, methods in self.old["paths"].items():
            for method, operation in methods.items():
                if now := self.new["paths"].get(path, {}).get(method):
                    yield from self.operation(operation, now, f"{method} {path}")
                else:
                    yield f"{method} {path} has gone"

    def operation(self, old, new, place):
        if old["operationId"] != new["operationId"]:
            yield f"{place} is no longer called {old['operationId']}"
        if any(each not in new["security"] for each in old["security"]):
            yield f"{place} is open to fewer"
        yield from self.schema(_parameters(old), _parameters(new), place, sent=True)
        yield from self.content(old.get("requestBody", {}), new.get("requestBody", {}), place, sent=True)
        for status, answer in old["responses"].items():
            if status in new["responses"]:
                yield from self.content(answer, new["responses"][status], f"{place} {status}", sent=False)
            else:
                yield f"{place} no longer answers {status}"

    def content(self, old, new, place, sent):
        for media_type, each in old.get("content", {}).items():
            if (now := new.get("content", {}).get(media_type)) is None:
                yield f"{place} no longer has {media_type}"
            else:
                yield from self.schema(each.get("schema", {}), now.get("schema", {}), place, sent)

    def schema(self, old, new, place, sent):
        """`sent` says that a program sends it, rather than reads it."""
        choices = _choices(new, self.new)
        for choice in _choices(old, self.old):
            yield from min((list(self.choice(choice, each, place, sent)) for each in choices), key=len)

    def choice(self, old, new, place, sent):
        for key in ("type", "title"):
            if key in old and new.get(key) != old[key]:
                yield f"{place} is no longer {old[key]}"
        if "enum" in new and (gone := [each for each in old.get("enum", ["any"]) if each not in new["enum"]]):
            yield f"{place} can no longer be {gone}"
        was, now = set(old.get("required", ())), set(new.get("required", ()))
        if changed := now - was if sent else was - now:
            yield f"{place} {'now requires' if sent else 'may now lack'} {sorted(changed)}"
        for limit, allows in _LIMITS.items():
            if sent and limit in new and not (limit in old and allows(new[limit], old[limit])):
                yield f"{place} has a tighter {limit}"
        if sent and new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
            yield f"{place} no longer takes other fields"
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.schema(field, new["properties"][name], f"{place}.{name}", sent)
            else:
                yield f"{place}.{name} has gone"
        for inner in ("items", "additionalProperties", "propertyNames"):
            if isinstance(old.get(inner), dict) and isinstance(new.get(inner), dict):
                yield from self.schema(old[inner], new[inner], f"{place}[]", sent)


def _parameters(operation):
    named = {f"{each['in']} {each['name']}": each for each in operation["parameters"]}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _choices(schema, document):
    """Each type that a schema allows, with references followed."""
    if "$ref" in schema:
        return _choices(document["components"]["schemas"].get(schema["$ref"].split("/")[-1], {}), document)
    return [choice for each in schema.get("anyOf", ()) for choice in _choices(each, document)] or [schema]
