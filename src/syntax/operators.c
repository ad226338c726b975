// operators.c: the operator tables.
#include "syntax/operators.h"

#include "syntax/unicode.h"

enum { UNARY = 1, SYNTACTIC = 2, NO_DOT = 4, NO_SUFFIX = 8, SYNTAX = SYNTACTIC | NO_SUFFIX };

typedef struct {
    const char *text;
    Precedence precedence;
    int flags;
} Spelling;

// A spelling comes before those that it starts with.
static const Spelling spellings[] = {
    {"===", PREC_COMPARISON, 0},
    {"==", PREC_COMPARISON, 0},
    {"=>", PREC_PAIR, 0},
    {"=", PREC_ASSIGNMENT, SYNTAX},
    {"...", PREC_RANGE, SYNTAX | NO_DOT},
    {"..", PREC_RANGE, NO_DOT | NO_SUFFIX},
    {".", PREC_DOT, SYNTAX | NO_DOT},
    {"::", PREC_DECLARATION, NO_DOT | NO_SUFFIX},
    {":=", PREC_ASSIGNMENT, SYNTAX | NO_DOT},
    {":", PREC_RANGE, NO_DOT | NO_SUFFIX},
    {"+=", PREC_ASSIGNMENT, SYNTAX},
    {"++", PREC_PLUS, 0},
    {"+", PREC_PLUS, UNARY},
    {"-->", PREC_ARROW, 0},
    {"->", PREC_NONE, SYNTAX | NO_DOT},
    {"-=", PREC_ASSIGNMENT, SYNTAX},
    {"-", PREC_PLUS, UNARY},
    {"*=", PREC_ASSIGNMENT, SYNTAX},
    {"*", PREC_TIMES, 0},
    {"//=", PREC_ASSIGNMENT, SYNTAX},
    {"//", PREC_RATIONAL, 0},
    {"/=", PREC_ASSIGNMENT, SYNTAX},
    {"/", PREC_TIMES, 0},
    {"<-->", PREC_ARROW, 0},
    {"<--", PREC_ARROW, 0},
    {"<<=", PREC_ASSIGNMENT, SYNTAX},
    {"<<", PREC_SHIFT, 0},
    {"<=", PREC_COMPARISON, 0},
    {"<:", PREC_COMPARISON, UNARY | NO_SUFFIX},
    {"<|", PREC_PIPE_LEFT, 0},
    {"<", PREC_COMPARISON, 0},
    {">>>=", PREC_ASSIGNMENT, SYNTAX},
    {">>>", PREC_SHIFT, 0},
    {">>=", PREC_ASSIGNMENT, SYNTAX},
    {">>", PREC_SHIFT, 0},
    {">=", PREC_COMPARISON, 0},
    {">:", PREC_COMPARISON, UNARY | NO_SUFFIX},
    {">", PREC_COMPARISON, 0},
    {"!==", PREC_COMPARISON, 0},
    {"!=", PREC_COMPARISON, 0},
    {"!", PREC_NONE, UNARY | NO_SUFFIX},
    {"&&", PREC_AND, SYNTAX},
    {"&=", PREC_ASSIGNMENT, SYNTAX},
    {"&", PREC_TIMES, 0},
    {"||", PREC_OR, SYNTAX},
    {"|=", PREC_ASSIGNMENT, SYNTAX},
    {"|>", PREC_PIPE_RIGHT, 0},
    {"|", PREC_PLUS, 0},
    {"^=", PREC_ASSIGNMENT, SYNTAX},
    {"^", PREC_POWER, 0},
    {"%=", PREC_ASSIGNMENT, SYNTAX},
    {"%", PREC_TIMES, 0},
    {"\\=", PREC_ASSIGNMENT, SYNTAX},
    {"\\", PREC_TIMES, 0},
    {"$=", PREC_ASSIGNMENT, SYNTAX | NO_DOT},
    {"$", PREC_PLUS, NO_DOT | NO_SUFFIX},
    {"?", PREC_CONDITIONAL, SYNTAX | NO_DOT},
    {"~", PREC_ASSIGNMENT, UNARY | NO_SUFFIX},
    {"÷=", PREC_ASSIGNMENT, SYNTAX},
    {"⊻=", PREC_ASSIGNMENT, SYNTAX},
    {"−=", PREC_ASSIGNMENT, SYNTAX},
    {"−", PREC_PLUS, UNARY},
    {"≔", PREC_ASSIGNMENT, NO_SUFFIX},
    {"≕", PREC_ASSIGNMENT, NO_SUFFIX},
    {"⩴", PREC_ASSIGNMENT, NO_SUFFIX},
    {"±", PREC_PLUS, UNARY},
    {"∓", PREC_PLUS, UNARY},
    {"⋆", PREC_TIMES, UNARY},
    {"¬", PREC_NONE, UNARY | NO_SUFFIX},
    {"√", PREC_NONE, UNARY | NO_SUFFIX},
    {"∛", PREC_NONE, UNARY | NO_SUFFIX},
    {"∜", PREC_NONE, UNARY | NO_SUFFIX},
};

// The remaining operators are binary and one character long.
static const struct {
    Precedence precedence;
    const char *characters;
} symbols[] = {
    {PREC_ARROW, "←→↔↚↛↜↝↞↠↢↣↤↦↩↪↫↬↮↶↷↺↻↼↽⇀⇁⇄⇆⇇⇉⇋⇌⇍⇎⇏⇐⇒⇔⇚⇛⇜⇝⇠⇢⇴⇶⇷⇸⇹⇺⇻⇼⇽⇾⇿⟵⟶⟷⟹⟺⟻⟼⟽⟾⟿⤀⤁⤂⤃⤄⤅⤆⤇⤌⤍⤎⤏⤐⤑⤔"
                 "⤕⤖⤗⤘⤝⤞⤟⤠⥄⥅⥆⥇⥈⥊⥋⥎⥐⥒⥓⥖⥗⥚⥛⥞⥟⥢⥤⥦⥧⥨⥩⥪⥫⥬⥭⥰⥷⥺⧴⬰⬱⬲⬳⬴⬵⬶⬷⬸⬹⬺⬻⬼⬽⬾⬿⭀⭁⭂⭃⭄⭇⭈⭉⭊⭋⭌￩￫"
                 "🢲"},
    {PREC_COMPARISON, "∈∉∊∋∌∍∝∥∦∷∺∻∽∾≁≂≃≄≅≆≇≈≉≊≋≌≍≎≐≑≒≓≖≗≘≙≚≛≜≝≞≟≠≡≢≣≤≥≦≧≨≩≪≫≬≭≮≯≰≱≲≳≴≵≶≷≸≹≺≻≼≽≾≿⊀⊁⊂⊃⊄⊅"
                      "⊆⊇⊈⊉⊊⊋⊏⊐⊑⊒⊜⊢⊣⊩⊬⊮⊰⊱⊲⊳⊴⊵⊶⊷⋍⋐⋑⋕⋖⋗⋘⋙⋚⋛⋜⋝⋞⋟⋠⋡⋢⋣⋤⋥⋦⋧⋨⋩⋪⋫⋬⋭⋲⋳⋴⋵⋶⋷⋸⋹⋺⋻⋼⋽⋾⋿⟂⟈⟉⟒⦷⧀⧁⧡⧣⧤⧥⩦⩧⩪"
                      "⩫⩬⩭⩮⩯⩰⩱⩲⩳⩵⩶⩷⩸⩹⩺⩻⩼⩽⩾⩿⪀⪁⪂⪃⪄⪅⪆⪇⪈⪉⪊⪋⪌⪍⪎⪏⪐⪑⪒⪓⪔⪕⪖⪗⪘⪙⪚⪛⪜⪝⪞⪟⪠⪡⪢⪣⪤⪥⪦⪧⪨⪩⪪⪫⪬⪭⪮⪯⪰⪱⪲⪳⪴⪵⪶⪷⪸⪹⪺⪻"
                      "⪼⪽⪾⪿⫀⫁⫂⫃⫄⫅⫆⫇⫈⫉⫊⫋⫌⫍⫎⫏⫐⫑⫒⫓⫔⫕⫖⫗⫘⫙⫪⫫⫷⫸⫹⫺"},
    {PREC_RANGE, "…⁝⋮⋯⋰⋱"},
    {PREC_PLUS, "¦±∓∔∨∪∸≏⊎⊔⊕⊖⊞⊟⊻⊽⋎⋓⟇⧺⧻⨈⨢⨣⨤⨥⨦⨧⨨⨩⨪⨫⨬⨭⨮⨹⨺⩁⩂⩅⩊⩌⩏⩐⩒⩔⩖⩗⩛⩝⩡⩢⩣"},
    {PREC_TIMES, "×÷⅋∗∘∙∤∧∩≀⊍⊓⊗⊘⊙⊚⊛⊠⊡⊼⋄⋅⋆⋇⋉⋊⋋⋌⋏⋒⌿▷⟑⟕⟖⟗⦸⦼⦾⦿⧶⧷⨇⨝⨟⨰⨱⨲⨳⨴⨵⨶⨷⨸⨻⨼⨽⩀⩃⩄⩋⩍⩎⩑⩓⩕⩘⩚⩜⩞⩟⩠⫛"},
    {PREC_POWER, "↑↓⇵⟰⟱⤈⤉⤊⤋⤒⤓⥉⥌⥍⥏⥑⥔⥕⥘⥙⥜⥝⥠⥡⥣⥥⥮⥯￪￬"},
};

// Fills in the precedence, the base and `*flags`.
static size_t read_base(const char *at, const char *end, Operator *op, int *flags)
{
    if (at >= end)
        return 0;
    for (const Spelling *s = spellings; s < spellings + COUNT_OF(spellings); s++) {
        if (s->text[0] != *at)
            continue;
        size_t length = strlen(s->text);
        if (length > (size_t)(end - at) || memcmp(at, s->text, length) != 0)
            continue;
        op->precedence = s->precedence;
        *flags = s->flags;
        strcpy(op->base, strcmp(s->text, "−") == 0 ? "-" : s->text);
        return length;
    }
    int size;
    int32_t code = unicode_fold(unicode_decode(at, end, &size));
    for (int i = 0; code >= 0x80 && i < COUNT_OF(symbols); i++) {
        if (unicode_is_in(symbols[i].characters, code)) {
            op->precedence = symbols[i].precedence;
            *flags = 0;
            memcpy(op->base, at, (size_t)size);
            return (size_t)size;
        }
    }
    return 0;
}

size_t operator_read(const char *at, const char *end, Operator *op)
{
    int flags = 0;
    *op = (Operator){0};
    size_t length = at < end && *at == '.' ? read_base(at + 1, end, op, &flags) : 0;
    if (length > 0 && !(flags & NO_DOT)) {
        op->is_dotted = true;
        length++;
    } else {
        *op = (Operator){0};
        length = read_base(at, end, op, &flags);
    }
    if (length == 0)
        return 0;
    int size;
    while (!(flags & NO_SUFFIX) && unicode_is_operator_suffix(unicode_decode(at + length, end, &size))) {
        op->has_suffix = true;
        length += (size_t)size;
    }
    op->is_unary = (flags & UNARY) && !op->has_suffix;
    op->is_syntactic = flags & SYNTACTIC;
    return length;
}
