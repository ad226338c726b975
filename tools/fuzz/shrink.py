"""Makes a failing program smaller while it keeps failing."""

from collections.abc import Callable, Iterator

from .grammar import BLOCK, STATEMENT, Grammar, Node

Edit = tuple[Node, Node]  # a subtree and its replacement
Judge = Callable[[list[str]], list[bool]]  # which of these programs still fail
EMPTY = Node(BLOCK, ())
TRIALS = 12  # to a process


def descendants(node: Node) -> Iterator[Node]:
    for part in node.parts:
        if isinstance(part, Node):
            yield part
            yield from descendants(part)


def replacements(node: Node, grammar: Grammar) -> Iterator[Node]:
    if node.kind in (BLOCK, STATEMENT):
        yield EMPTY
    if node.kind in grammar.leaves:
        yield Node(node.kind, (grammar.leaves[node.kind][0],))
    wanted = BLOCK if node.kind == STATEMENT else node.kind
    yield from [inner for inner in descendants(node) if inner.kind == wanted][:3]


def apply(node: Node, edits: dict[Node, Node]) -> Node:
    if node in edits:
        return edits[node]
    parts = tuple(apply(part, edits) if isinstance(part, Node) else part for part in node.parts)
    return node if parts == node.parts else Node(node.kind, parts)


def saving(edit: Edit) -> int:
    return len(str(edit[0])) - len(str(edit[1]))


def shrink(program: Node, grammar: Grammar, judge: Judge, rounds: int) -> Node:
    """Tries the edits that save most first. Those that keep the fault one by one are then tried together."""
    failed: set[tuple[str, str]] = set()
    for _ in range(rounds):
        edits = [(old, new) for old in descendants(program) for new in replacements(old, grammar)]
        edits = [edit for edit in edits if saving(edit) > 2 and (str(edit[0]), str(edit[1])) not in failed]
        edits = sorted(edits, key=saving, reverse=True)[:TRIALS]
        if not edits:
            break
        results = judge([str(apply(program, dict([edit]))) for edit in edits])
        failed |= {(str(old), str(new)) for (old, new), fails in zip(edits, results, strict=True) if not fails}
        good = [edit for edit, fails in zip(edits, results, strict=True) if fails]
        together = [apply(program, dict(reversed(good[:count]))) for count in range(len(good), 0, -1)]
        program = next((p for p in together if p is together[-1] or judge([str(p)])[0]), program)
    return program
