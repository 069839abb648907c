"""The changes to an OpenAPI schema that would break a client of the old one.

A request may come to accept more, and an answer may come to promise more. Both schemas are {"paths", "schemas"}.
"""

UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")
LOWER_BOUNDS = ("minimum", "minLength", "minItems")


def breaking_changes(old, new):
    return list(Comparison(old, new).paths())


class Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def paths(self):
        for path, operations in self.old["paths"].items():
            for method, old in operations.items():
                new = self.new["paths"].get(path, {}).get(method)
                faults = self.operation(old, new) if new else ["it is gone"]
                yield from (f"{method.upper()} {path}: {fault}" for fault in faults)

    def operation(self, old, new):
        old_ways, new_ways = old.get("security", [{}]), new.get("security", [{}])
        if {} not in new_ways and any(way not in new_ways for way in old_ways):
            yield "it needs other credentials"
        yield from self.value(_parameters(old), _parameters(new), "parameters", sent=True)
        old_body, new_body = old.get("requestBody", {}), new.get("requestBody", {})
        if new_body.get("required") and not old_body.get("required"):
            yield "it needs a body"
        yield from self.content(old_body, new_body, "request", sent=True)
        for status, response in old["responses"].items():
            if status in new["responses"]:
                yield from self.content(response, new["responses"][status], status, sent=False)
            else:
                yield f"status {status} is gone"

    def content(self, old, new, where, *, sent):
        for media_type, content in old.get("content", {}).items():
            if media_type in new.get("content", {}):
                yield from self.value(content["schema"], new["content"][media_type]["schema"], where, sent=sent)
            else:
                yield f"{where} is no longer {media_type}"

    def value(self, old, new, where, *, sent, within=()):
        if (pair := (old.get("$ref"), new.get("$ref"))) in within:
            return  # A schema that holds itself.
        within = (*within, pair) if all(pair) else within
        old, new = _resolved(old, self.old), _resolved(new, self.new)
        # Whatever the narrow side allows, the wide side must allow too.
        narrow, wide = (old, new) if sent else (new, old)
        if narrow.get("nullable") and not wide.get("nullable") and wide:
            yield f"{where} changes whether it may be null"
        if len(_choices(old)) > 1 or len(_choices(new)) > 1:
            for choice in _choices(narrow):
                pairs = [(choice, other) if sent else (other, choice) for other in _choices(wide)]
                if all(list(self.value(*pair, where, sent=sent, within=within)) for pair in pairs):
                    yield f"{where} has other forms"
            return
        yield from (f"{where} changes its {keyword}" for keyword in _broken_keywords(narrow, wide, sent=sent))
        for name in set(wide.get("required", [])) - set(narrow.get("required", [])):
            yield f"{where}.{name} {'is now needed' if sent else 'is no longer promised'}"
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.value(field, new["properties"][name], f"{where}.{name}", sent=sent, within=within)
            else:
                yield f"{where}.{name} is gone"
        for part in "items", "additionalProperties":
            if isinstance(old.get(part), dict) and isinstance(new.get(part, {}), dict):
                yield from self.value(old[part], new.get(part, {}), f"{where}[]", sent=sent, within=within)


def _broken_keywords(narrow, wide, *, sent):
    if (
        "type" in wide
        and narrow.get("type") != wide["type"]
        and (narrow.get("type"), wide["type"]) != ("integer", "number")
    ):
        yield "type"
    if "enum" in wide and ("enum" not in narrow or any(value not in wide["enum"] for value in narrow["enum"])):
        yield "enum"
    if wide.get("type") != "integer":  # An integer's format tells only which database made the schema.
        yield from (word for word in ("format", "pattern") if word in wide and wide[word] != narrow.get(word))
    if sent:
        yield from (word for word in UPPER_BOUNDS if word in wide and narrow.get(word, float("inf")) > wide[word])
        yield from (word for word in LOWER_BOUNDS if word in wide and narrow.get(word, -float("inf")) < wide[word])


def _parameters(operation):
    """As the schema of one object."""
    parameters = {f"{each['in']}:{each['name']}": each for each in operation.get("parameters", [])}
    return {
        "properties": {name: each["schema"] for name, each in parameters.items()},
        "required": [name for name, each in parameters.items() if each.get("required")],
    }


def _resolved(value, document):
    merged = {keyword: given for keyword, given in value.items() if keyword not in ("$ref", "allOf")}
    parts = [document["schemas"][value["$ref"].rpartition("/")[2]]] if "$ref" in value else value.get("allOf", [])
    for part in parts:
        merged = _resolved(part, document) | merged
    return merged


def _choices(value):
    return value.get("oneOf") or value.get("anyOf") or [{**value, "nullable": False}]
