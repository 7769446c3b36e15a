"""What may have been left out of an expression: a conversion, a copy, brackets, or `self.`."""

import ast
from collections.abc import Callable, Iterator
from typing import Any

from harness.edits.symptom import Option, Symptom
from harness.edits.vocabulary import Vocabulary
from harness.model.required_interface import bare_name
from harness.model.source import BUILT_IN_METHODS, last_name

_VALUES = (ast.Name, ast.Attribute, ast.Subscript, ast.Call)


def completions(
    node: Any, parent: Any, text_of: Callable[[Any], str], words: Vocabulary, symptom: Symptom
) -> Iterator[Option]:
    text = text_of(node)
    if isinstance(node, ast.Name) and words.is_method and node.id != "self":
        is_local = node.id in words.parameters or node.id in words.top_level
        for name in (*words.attributes, *words.methods):
            if bare_name(name) == bare_name(node.id):
                yield 0.3 if is_local else 2.5, f"self.{name}"
    match node:
        case ast.BinOp(op=ast.Add() | ast.Sub(), left=left, right=ast.BinOp(left=inner) as right):
            grouped = text[: text.index(text_of(right), len(text_of(left))) + len(text_of(inner))]
            yield 0.8, f"({grouped}){text[len(grouped) :]}"
        case ast.Call(func=ast.Attribute(value=owner, attr=name), args=[argument]) if (
            name in words.methods
        ):
            yield 0.3, f"{text_of(argument)}.{name}({text_of(owner)})"
        case ast.Call(func=ast.Name(id="range"), args=[argument]):
            yield 0.4, f"range(1, {text_of(argument)})"
        case ast.Call(func=ast.Attribute(attr="split" | "strip"), args=[]):
            yield from ((0.4, f"{text[:-1]}{separator!r})") for separator in (",", " ", "\n"))
        case ast.Name(id=name) | ast.Attribute(attr=name) if node is not getattr(parent, "func", 0):
            is_class = name[:1].isupper() and name[1:2].islower() and name in words.top_level
            is_method = type(node) is ast.Attribute and name in BUILT_IN_METHODS
            is_built_in = is_method and name not in words.fields
            if (is_class and not isinstance(parent, ast.Attribute)) or is_built_in:
                yield 2, f"{text}()"
    is_read = isinstance(node, _VALUES) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    is_whole = node is not getattr(parent, "func", None) and not isinstance(parent, ast.Expr)
    if is_read and is_whole and text != "self":
        yield from _wrapped(node, parent, text, words, symptom)
    is_named = isinstance(node, ast.Name | ast.Attribute)
    if is_named and is_whole and not isinstance(parent, ast.Attribute):
        yield from ((0.35, part) for part in words.parts_of(text))


def _wrapped(
    node: Any, parent: Any, text: str, words: Vocabulary, symptom: Symptom
) -> Iterator[Option]:
    is_typed_in = last_name(getattr(node, "func", node)) == "input"
    is_operand = isinstance(parent, ast.BinOp | ast.Compare | ast.AugAssign)
    is_given = node is getattr(parent, "value", None) and not isinstance(parent, ast.Attribute)
    is_looped = node is getattr(parent, "iter", None)
    if is_typed_in:
        yield from (
            (1.5 if symptom.is_mistyped else 0.3, f"{name}({text})") for name in ("int", "float")
        )
    elif symptom.is_mistyped and not isinstance(parent, ast.Attribute):
        chance = 0.8 if is_given else 0.6 if is_operand else 0.3
        yield from ((chance, f"{name}({text})") for name in ("int", "str", "float", "len"))
        yield from [(0.8, f"range(len({text}))"), (0.8, f"range({text})")] * is_looped
    if symptom.is_about_text and (is_given or is_operand or is_looped):
        chance = 0.9 if is_typed_in or "input(" in text else 0.35
        tidying = ("lower", "strip", "upper") if words.may_have(text, "lower") else ()
        yield from ((chance, f"{text}.{name}()") for name in tidying)
    is_shared = last_name(node) in (*words.parameters, *words.attributes)
    if is_given and is_shared and type(getattr(parent, "targets", [0])[0]) is ast.Name:
        chance = 0.9 if last_name(node) in words.parameters else 0.3
        yield from ((chance, f"{text}[:]"), (chance / 3, f"{text}.copy()"))
    if symptom.is_mistyped and isinstance(parent, ast.Return | ast.Call):
        yield from ((0.7, f"{text}[{place}]") for place in (0, 1))
    if is_looped:
        yield from ((0.3, f"reversed({text})"), (0.2, f"sorted({text})"), (0.2, f"list({text})"))
    if node is getattr(parent, "slice", None) and isinstance(node, ast.Name):
        yield from ((0.1, f"{text} + {other}") for other in words.variables if other != text)
