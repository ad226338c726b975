// parse.h: Julia source text to Expr, as Meta.parse gives it.
//
// `file` is a number from source_add, whose text is what gets parsed. Every Expr
// carries its span. A syntax error is thrown as Core.ParseError(msg, is_incomplete);
// the message has the file, line, source text and a caret.
#pragma once

#include "object/context.h"

Value parse_file(Context *cx, int file); // Expr(:toplevel, LineNumberNode, statement, ...)

// The statement that starts at byte `*offset`, which is moved past it. `nothing` at the end of the text.
Value parse_statement(Context *cx, int file, size_t *offset);

// Likewise for one name, literal or bracketed expression, such as follows a `$`.
Value parse_one_atom(Context *cx, int file, size_t *offset);
