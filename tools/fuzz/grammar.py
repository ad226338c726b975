"""Expands templates into random programs, as trees that can be shrunk.

A template is Julia text with holes between backticks:

    `Int`         something of that kind: a variable, or one of the kind's templates
    `@Int`        a variable of that kind; `=Int` is one that may be assigned
    `+Int:x`      a new variable that later statements see; `-Int:x` is one that may not be assigned
    `~Int:x`      a new variable that only this template sees, and that may not be assigned
    `!`           no text: from here on, this template's holes see its new variables
    `^`           no text: from here on, they no longer see those made with ~
    `x`           what the hole with that label gave
    `1..5`        an integer in that range
    `a|b|c`       one of these words
    `block`       statements; `loop` may also break and continue, and `body` may do neither
"""

from __future__ import annotations

import random
from collections.abc import Iterable
from dataclasses import dataclass, field

STATEMENT, JUMP, BLOCK = "Statement", "Jump", "block"


@dataclass(frozen=True, eq=False)
class Node:
    kind: str
    parts: tuple[Node | str, ...]

    def __str__(self) -> str:
        return "".join(map(str, self.parts))


@dataclass(frozen=True)
class Variable:
    name: str
    kind: str
    is_assignable: bool = False


@dataclass
class Grammar:
    rules: dict[str, list[str]] = field(default_factory=dict)
    leaves: dict[str, list[str]] = field(default_factory=dict)  # these end the recursion; the first is the simplest

    def add(self, kind: str, templates: str, weight: int = 1, **choices: Iterable[str]) -> None:
        """Adds a template for each line and each choice of $NAME. In a template, ` ;; ` is a line break."""
        rows = [(kind, line.strip().replace(" ;; ", "\n")) for line in templates.strip().splitlines()]
        for name, words in choices.items():
            key = f"${name}"
            rows = [(k.replace(key, word), text.replace(key, word)) for word in words for k, text in rows]
        for k, text in rows:
            self.rules.setdefault(k, []).extend([text] * weight)


class Expander:
    def __init__(self, grammar: Grammar, seed: int) -> None:
        self.random = random.Random(seed)
        self.leaves = grammar.leaves
        # Each program leaves out some templates, so that the others meet more often.
        share = self.random.uniform(0.3, 1)
        self.rules = {kind: self.sample(templates, share) for kind, templates in grammar.rules.items()}
        self.depth = self.random.randint(1, 3)
        self.statements_left = 0
        self.nesting = 0
        self.names = 0

    def sample(self, templates: list[str], share: float) -> list[str]:
        kept = {text for text in dict.fromkeys(templates) if self.random.random() < share}
        return [text for text in templates if text in kept] or templates

    def choose(self, templates: list[str], scope: list[Variable]) -> str | None:
        """A template whose variables exist."""
        for text in self.random.sample(templates, min(len(templates), 8)):
            holes = [hole.split(":")[0] for hole in text.split("`")[1::2] if hole[0] in "@=" and "|" not in hole]
            if all(matching(hole, scope) for hole in holes):
                return text
        return None

    def expression(self, kind: str, scope: list[Variable], depth: int) -> Node:
        variables = matching(f"@{kind}", scope)
        text = None
        if depth > 0 and self.random.random() < 0.75 or kind not in self.leaves:
            text = self.choose(self.rules.get(kind, []), scope)
        if text is None and variables and self.random.random() < 0.8:
            return Node(kind, (self.random.choice(variables).name,))
        text = text or self.random.choice(self.leaves.get(kind) or self.rules[kind])
        return self.expand(kind, text, list(scope), depth - (kind in self.leaves), False)

    def block(self, scope: list[Variable], in_loop: bool) -> Node:
        scope = list(scope)
        statements = []
        self.nesting += 1
        for _ in range(self.random.randint(1, 4) + (max(self.statements_left, 0) // 2 if self.nesting == 1 else 0)):
            kind = JUMP if in_loop and self.random.random() < 0.12 else STATEMENT
            if self.nesting < 4 and self.statements_left > 0 and self.random.random() < 0.35:
                kind = "Compound"
            self.statements_left -= 1
            if text := self.choose(self.rules[kind], scope):
                statements.append(self.expand(STATEMENT, text + "\n", scope, self.depth, in_loop))
        self.nesting -= 1
        return Node(BLOCK, tuple(statements))

    def expand(self, kind: str, text: str, scope: list[Variable], depth: int, in_loop: bool) -> Node:
        """Adds to `scope` the variables that outlive the template."""
        parts: list[Node | str] = []
        labels: dict[str, str] = {}
        visible, pending = list(scope), []
        for position, piece in enumerate(text.split("`")):
            hole, _, label = piece.partition(":")
            part: Node | str = ""
            if position % 2 == 0:
                part = piece
            elif "|" in piece:
                part, label = self.random.choice(piece.split("|")), ""
            elif label and hole[0] in "+-~":
                self.names += 1
                pending.append(Variable(f"{label}{self.names}", hole[1:], hole[0] == "+"))
                scope += pending[-1:] if hole[0] != "~" else []
                part = pending[-1].name
            elif hole == "^":
                visible = list(scope)
            elif hole in ("!", BLOCK, "loop", "body"):
                visible, pending = visible + pending, []
                part = "" if hole == "!" else self.block(visible, hole == "loop" or in_loop and hole == BLOCK)
            else:
                part = labels.get(hole) or self.fill(hole, visible, depth)
            if position % 2 and label:
                part = labels[label] = str(part)  # as text, since its copies must shrink together or not at all
            parts.append(part)
        return Node(kind, tuple(parts))

    def fill(self, hole: str, scope: list[Variable], depth: int) -> Node | str:
        if hole[0] in "@=":
            return self.random.choice(matching(hole, scope)).name
        if ".." in hole:
            return str(self.random.randint(*map(int, hole.split(".."))))
        return self.expression(hole, scope, depth)

    def program(self, sections: list[str]) -> Node:
        """Each section has its own variables, and sees one of kind AfterN for each section N before it."""
        parts = []
        for count, text in enumerate(sections):
            self.statements_left = self.random.randint(4, 36) if count == len(sections) - 1 else 3
            scope = [Variable("", f"After{n}") for n in range(count)]
            parts.append(self.expand("Section", text, scope, self.depth, False))
        return Node("Program", tuple(parts))


def matching(hole: str, scope: list[Variable]) -> list[Variable]:
    return [v for v in scope if v.kind == hole[1:] and (v.is_assignable or hole[0] == "@")]
