// lexer.h: cuts source text into tokens, one at a time.
//
// The lexer has no state and knows no context. A quote is a token by itself: only the
// parser can tell an adjoint from a character, or a raw string from one that
// interpolates, so it reads what is between quotes.
#pragma once

#include "syntax/operators.h"

// Those up to `while` start an expression, and those from `catch` on end one.
// clang-format off
#define KEYWORDS(X) \
    X(BAREMODULE, "baremodule") X(BEGIN, "begin") X(BREAK, "break") X(CONST, "const") \
    X(CONTINUE, "continue") X(DO, "do") X(EXPORT, "export") X(FOR, "for") \
    X(FUNCTION, "function") X(GLOBAL, "global") X(IF, "if") X(IMPORT, "import") \
    X(LET, "let") X(LOCAL, "local") X(MACRO, "macro") \
    X(MODULE, "module") X(QUOTE, "quote") X(RETURN, "return") X(STRUCT, "struct") \
    X(TRY, "try") X(USING, "using") X(WHILE, "while") X(CATCH, "catch") \
    X(ELSE, "else") X(ELSEIF, "elseif") X(FINALLY, "finally") X(END, "end")
// clang-format on

// The kind of a line feed or of one of ()[]{},;@'"` is that character.
enum {
    TOKEN_EOF = 256,
    TOKEN_INVALID,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_OPERATOR,
#define AS_ENUM(name, text) TOKEN_##name,
    KEYWORDS(AS_ENUM)
#undef AS_ENUM
};

typedef struct Token {
    int kind;
    bool follows_space;
    const char *start, *end;
    Operator op;         // of a TOKEN_OPERATOR; else zero
    const char *problem; // of a TOKEN_INVALID
    struct Token *next;  // for the parser
} Token;

Token token_read(const char *at, const char *end); // skips spaces and comments first

static inline bool is_keyword(const Token *token)
{
    return token->kind >= TOKEN_BAREMODULE;
}
