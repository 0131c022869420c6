"""Schemas that the JSON learner should find exactly, each with its examples."""

TEXT, INTEGER, NUMBER = {"type": "string"}, {"type": "integer"}, {"type": "number"}
BOOLEAN, SELF = {"type": "boolean"}, {"$ref": "#"}


def record(required, optional=None, others=False, **keywords):
    properties = {"properties": {**required, **(optional or {})}, "additionalProperties": others}
    return {"type": "object", **properties, "required": list(required), **keywords}


def array(items, **keywords):
    return {"type": "array", "items": items, **keywords}


def pattern(expression):
    return {"type": "string", "pattern": expression}


EXPRESSION = {"$ref": "#/definitions/expression"}
ADDRESS = record({"street": TEXT, "zip": pattern("^[0-9]{5}$")}, {"floor": INTEGER})
SIDES = {"top": "solid", "left": "dashed", "bottom": "dotted", "right": "none", "inner": "double"}
CASES = {
    "person": (
        record(
            {"name": {**TEXT, "minLength": 1, "maxLength": 64}, "role": {"enum": ["user", "root"]}},
            {
                "age": {**INTEGER, "minimum": 0, "maximum": 150},
                "mail": {"type": ["string", "null"]},
                "tags": array(TEXT, uniqueItems=True, maxItems=10),
                "home": ADDRESS,
                "work": ADDRESS,
            },
        ),
        [
            {"name": "A", "role": "user", "age": 34, "mail": "a", "tags": ["x"]},
            {"name": "B", "role": "root", "home": {"street": "s", "zip": "12345", "floor": 2}},
            {"name": "C", "role": "root", "work": {"street": "t", "zip": "00001"}},
        ],
    ),
    "numbers": (
        record(
            {
                "port": {**INTEGER, "minimum": 1, "maximum": 65535},
                "share": {**NUMBER, "exclusiveMinimum": 0, "maximum": 1},
                "bits": {"enum": [1, 2, 4, 8, 16]},
                "minutes": {**INTEGER, "multipleOf": 15, "minimum": -60},
                "cold": {**NUMBER, "minimum": -273.15},
            },
            others=True,
        ),
        [{"port": 80, "share": 0.5, "bits": x, "minutes": 45, "cold": 3} for x in (8, 1, 4, 16)],
    ),
    "patterns": (
        record(
            {
                "sku": pattern("^[A-Z]{2}-[0-9]{4,6}$"),
                "name": pattern("^[a-z_][a-z0-9_]*$"),
                "colour": pattern("^#[0-9a-fA-F]{6}$"),
                "version": pattern(r"^[0-9]+\.[0-9]+\.[0-9]+$"),
                "link": pattern("^https?://"),
                "host": {**TEXT, "format": "ipv4"},
            }
        ),
        [
            {
                **{"sku": "AB-1234", "name": "x_1", "colour": "#ff00A0", "version": "1.20.3"},
                **{"link": "https://example.org/a", "host": "192.0.2.7"},
            }
        ],
    ),
    "tree": (
        record({"name": TEXT}, {"children": array(SELF), "size": INTEGER}),
        [{"name": "a", "children": [{"name": "b", "children": [{"name": "c", "size": 1}]}]}],
    ),
    "childless": (
        record({"name": TEXT, "children": array(SELF)}),
        [{"name": "a", "children": []}],
    ),
    "linked": (
        record({"value": INTEGER}, {"next": {"anyOf": [SELF, {"type": "null"}]}}, True),
        [{"value": 1, "next": {"value": 2, "next": None}}],
    ),
    "versions": (
        {
            "anyOf": [
                record({"version": {"enum": [1, 2]}}, {"jobs": array(record({}, {"run": TEXT}))}),
                record(
                    {"version": {"const": 3}},
                    {"jobs": array(record({}, {"run": TEXT, "if": BOOLEAN})), "name": TEXT},
                ),
            ]
        },
        [{"version": 3, "name": "n", "jobs": [{"run": "make", "if": True}]}],
    ),
    "expression": (
        {
            **record({"result": EXPRESSION}),
            "definitions": {
                "expression": {
                    "anyOf": [
                        NUMBER,
                        record({"op": {"enum": ["+", "*"]}, "args": array(EXPRESSION, minItems=2)}),
                        record({"op": {"const": "neg"}, "arg": EXPRESSION}),
                    ]
                }
            },
        },
        [{"result": {"op": "+", "args": [1, {"op": "neg", "arg": {"op": "*", "args": [2, 3]}}]}}],
    ),
    "shapes": (
        array(
            {
                "oneOf": [
                    record({"kind": {"const": "circle"}, "radius": NUMBER}, {"label": TEXT}),
                    record({"kind": {"const": "box"}, "w": NUMBER, "h": NUMBER}, {"label": TEXT}),
                ]
            },
            minItems=1,
        ),
        [[{"kind": "circle", "radius": 1}, {"kind": "box", "w": 1, "h": 2.5, "label": "b"}]],
    ),
    "optional variants": (
        {
            "oneOf": [
                record({"by": {"enum": ["post", "van"]}}, {"street": TEXT, "note": TEXT}),
                record({"by": {"const": "mail"}}, {"address": TEXT, "note": TEXT}),
            ]
        },
        [{"by": "post", "street": "s"}, {"by": "van", "note": ""}, {"by": "mail", "address": "a"}],
    ),
    "condition": (
        {
            **record({"mode": {"enum": ["plain", "tls"]}}, {"key": TEXT}, True),
            "if": {"properties": {"mode": {"const": "tls"}}},
            "then": {"required": ["key"]},
        },
        [{"mode": "plain"}, {"mode": "tls", "key": "k"}],
    ),
    "ties": (
        record(
            {},
            {
                "file": TEXT,
                "text": TEXT,
                "user": TEXT,
                "group": TEXT,
                "on": BOOLEAN,
                "off": BOOLEAN,
            },
            anyOf=[{"required": ["file"]}, {"required": ["text"]}],
            dependencies={"group": ["user"], "on": {"not": {"required": ["off"]}}},
        ),
        [
            {"file": "f", "text": "t", "user": "u", "group": "g", "on": True},
            {"file": "f", "off": False},
        ],
    ),
    "maps": (
        {
            **record(
                {"needs": record({}, others=TEXT, minProperties=1)},
                {"env": record({}, others=INTEGER, propertyNames=pattern("^[A-Z_]+$")), "more": {}},
            ),
            "patternProperties": {"^x-": BOOLEAN},
        },
        [{"needs": {"a": "1", "b": "2"}, "env": {"JOBS": 2}, "more": {"a": [1]}, "x-old": True}],
    ),
    "untyped": (
        {"properties": {"a": {"properties": {"b": {**INTEGER, "not": {"const": 0}}}}}},
        [{"a": {"b": 3}}, {"a": {"b": -2}}],
    ),
    "set": (
        record({"days": array({"enum": ["mon", "wed", "fri"]}, uniqueItems=True, minItems=2)}),
        [{"days": ["mon", "wed"]}, {"days": ["fri", "mon"]}],
    ),
    "sets": (
        record(
            {
                "names": array(TEXT, uniqueItems=True, minItems=2),
                "people": array(record({"name": TEXT}), uniqueItems=True, minItems=2),
            }
        ),
        [{"names": ["a", "b"], "people": [{"name": "a"}, {"name": "b"}]}],
    ),
    "shared": (
        record({}, {key: {"enum": list(SIDES.values())} for key in SIDES}),
        [SIDES],
    ),
    "tuples": (
        record(
            {
                "point": array(
                    [{**NUMBER, "minimum": -x, "maximum": x} for x in (180, 90)],
                    minItems=2,
                    maxItems=2,
                ),
                "call": array([TEXT], additionalItems=INTEGER, minItems=1),
                "one": {"anyOf": [TEXT, array(TEXT, minItems=1)]},
                "alike": {"anyOf": [array(TEXT), array(INTEGER)]},
            }
        ),
        [
            {"point": [13.4, 52.5], "call": ["add", 1, 2], "one": "a", "alike": x}
            for x in ([1], ["a"])
        ],
    ),
}
