// Text -> postfix program, by precedence climbing. Operations on constants are folded as they are emitted.
#include <math.h>
#include <string.h>

#include "core/formula_ops.h"
#include "core/hash.h"
#include "core/limits.h"
#include "core/node.h"
#include "core/suggest.h"

typedef struct parser {
    reel_compiler *compiler;
    const char *text, *at;
    reel_pos pos;
    GArray *program;
    int depth, height;
    uint64_t randoms;
} parser;

static double degrees(double radians)
{
    return radians * 180 / G_PI;
}

static double radians(double angle)
{
    return angle * G_PI / 180;
}

// Unlike fmin and fmax, these pass a NaN on, so that the run reports it.
static double smaller(double a, double b)
{
    return a < b || isnan(a) ? a : b;
}

static double larger(double a, double b)
{
    return a > b || isnan(a) ? a : b;
}

// Halves go up, as in JavaScript.
static double round_half_up(double x)
{
    return x - floor(x) >= 0.5 ? ceil(x) : floor(x);
}

static double sign(double x)
{
    return x > 0 ? 1 : x < 0 ? -1 : x;
}

static const struct function {
    const char *name;
    reel_op op;
    bool folds; ///< Takes any number of arguments from two up.
} functions[] = {
    {"if", {REEL_OP_IF, 3}},
    {"min", {REEL_OP_CALL2, 2, .call2 = smaller}, true},
    {"max", {REEL_OP_CALL2, 2, .call2 = larger}, true},
    {"abs", {REEL_OP_CALL1, 1, .call1 = fabs}},
    {"sign", {REEL_OP_CALL1, 1, .call1 = sign}},
    {"clamp", {REEL_OP_CLAMP, 3}},
    {"lerp", {REEL_OP_LERP, 3}},
    {"floor", {REEL_OP_CALL1, 1, .call1 = floor}},
    {"ceil", {REEL_OP_CALL1, 1, .call1 = ceil}},
    {"round", {REEL_OP_CALL1, 1, .call1 = round_half_up}},
    {"sqrt", {REEL_OP_CALL1, 1, .call1 = sqrt}},
    {"hypot", {REEL_OP_CALL2, 2, .call2 = hypot}, true},
    {"exp", {REEL_OP_CALL1, 1, .call1 = exp}},
    {"log", {REEL_OP_CALL1, 1, .call1 = log}},
    {"sin", {REEL_OP_CALL1, 1, .call1 = sin}},
    {"cos", {REEL_OP_CALL1, 1, .call1 = cos}},
    {"tan", {REEL_OP_CALL1, 1, .call1 = tan}},
    {"atan2", {REEL_OP_CALL2, 2, .call2 = atan2}},
    {"deg", {REEL_OP_CALL1, 1, .call1 = degrees}},
    {"rad", {REEL_OP_CALL1, 1, .call1 = radians}},
    {"random", {REEL_OP_RANDOM, 2}},
};

static const struct constant {
    const char *name;
    double value;
} constants[] = {{"pi", G_PI}, {"true", 1}, {"false", 0}};

enum { LOOSEST, OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGN, POWER };

// A longer symbol comes before its own prefix.
static const struct infix {
    const char *symbol;
    int level;
    reel_op op;
} infixes[] = {
    {"or", OR, {REEL_OP_OR, 2}},
    {"and", AND, {REEL_OP_AND, 2}},
    {"<=", COMPARISON, {REEL_OP_AT_MOST, 2}},
    {">=", COMPARISON, {REEL_OP_AT_LEAST, 2}},
    {"==", COMPARISON, {REEL_OP_EQUAL, 2}},
    {"!=", COMPARISON, {REEL_OP_UNEQUAL, 2}},
    {"<", COMPARISON, {REEL_OP_LESS, 2}},
    {">", COMPARISON, {REEL_OP_GREATER, 2}},
    {"+", SUM, {REEL_OP_ADD, 2}},
    {"-", SUM, {REEL_OP_SUBTRACT, 2}},
    {"*", PRODUCT, {REEL_OP_MULTIPLY, 2}},
    {"/", PRODUCT, {REEL_OP_DIVIDE, 2}},
    {"%", PRODUCT, {REEL_OP_CALL2, 2, .call2 = fmod}},
    {"^", POWER, {REEL_OP_CALL2, 2, .call2 = pow}},
};

// What people bring from other languages.
static const char *const misspellings[][2] = {
    {"&&", "write 'and'"},
    {"||", "write 'or'"},
    {"!", "write 'not'"},
    {"=", "compare with '=='"},
    {"*", "a power is '^'"},
    {"?", "write if(condition, a, b)"},
    {",", "a decimal point is '.'"},
    {"–", "write a plain '-'"},
    {"−", "write a plain '-'"},
    {"×", "write '*'"},
};

static const struct function *find_function(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
        if (strcmp(functions[i].name, name) == 0)
            return &functions[i];
    }
    return NULL;
}

static const struct constant *find_constant(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(constants); i++) {
        if (strcmp(constants[i].name, name) == 0)
            return &constants[i];
    }
    return NULL;
}

bool reel_formula_reserves(const char *name)
{
    // These make good names for state, and a call's parentheses tell the two apart.
    static const char *const unreserved[] = {"sign", "ceil", "log", "tan", NULL};
    static const char *const operators[] = {"and", "or", "not", NULL};
    return (find_function(name) && !g_strv_contains(unreserved, name)) || find_constant(name) ||
           g_strv_contains(operators, name);
}

// Columns are exact near the start of a text; counting characters for every name in a huge one is quadratic.
static reel_pos pos_at(const parser *p, const char *at)
{
    reel_pos pos = p->pos;
    if (pos.column)
        pos.column += (int)g_utf8_strlen(p->text, MIN(at - p->text, 400));
    return pos;
}

static void skip_space(parser *p)
{
    while (g_ascii_isspace(*p->at))
        p->at++;
}

static bool looking_at(parser *p, const char *symbol)
{
    skip_space(p);
    const size_t length = strlen(symbol);
    return strncmp(p->at, symbol, length) == 0 &&
           (!g_ascii_isalpha(*symbol) || reel_identifier_length(p->at) == length);
}

static bool accept(parser *p, const char *symbol)
{
    if (!looking_at(p, symbol))
        return false;
    p->at += strlen(symbol);
    return true;
}

static bool fail_expecting(parser *p, const char *expected)
{
    GError **error = p->compiler->error;
    if (!*p->at)
        return reel_fail_at(error, pos_at(p, p->at), "the formula '%.60s' ends too soon; add %s", p->text,
                            expected);
    for (size_t i = 0; i < G_N_ELEMENTS(misspellings); i++) {
        if (g_str_has_prefix(p->at, misspellings[i][0]))
            return reel_fail_at(error, pos_at(p, p->at), "unexpected '%s' in the formula '%.60s'; %s",
                                misspellings[i][0], p->text, misspellings[i][1]);
    }
    return reel_fail_at(error, pos_at(p, p->at), "unexpected '%.20s' in the formula '%.60s'; write %s here",
                        p->at, p->text, expected);
}

static reel_op constant_op(double value)
{
    return (reel_op){REEL_OP_LOAD, .load = {.origin = REEL_FROM_CONSTANT, .constant = value}};
}

static bool is_constant(const reel_op *op)
{
    return op->code == REEL_OP_LOAD && op->load.origin == REEL_FROM_CONSTANT;
}

bool reel_spend(reel_compiler *compiler, size_t operations, size_t bytes, reel_pos pos)
{
    compiler->work += operations + bytes / (REEL_MAX_PRESET_BYTES / REEL_MAX_NODES);
    return compiler->work <= REEL_MAX_NODES ||
           reel_refuse_at(compiler->error, pos,
                          "with their variables, the formulas and texts expand past the limit of 1,000,000 "
                          "nodes; make them smaller");
}

static bool emit(parser *p, reel_op op)
{
    p->height += 1 - op.operands;
    if (p->height >= REEL_FORMULA_STACK)
        return reel_fail_at(p->compiler->error, p->pos, "this formula nests too deeply; split it up");
    if (op.operands && !reel_spend(p->compiler, 1, 0, p->pos))
        return false;

    const guint first = p->program->len - (guint)op.operands;
    bool foldable = op.operands > 0 && op.code != REEL_OP_RANDOM;
    for (guint i = first; i < p->program->len; i++)
        foldable = foldable && is_constant(&g_array_index(p->program, reel_op, i));
    g_array_append_val(p->program, op);
    if (foldable) {
        const reel_op folded =
            constant_op(reel_formula_run(&g_array_index(p->program, reel_op, first), &(reel_scope){0}));
        g_array_set_size(p->program, first);
        g_array_append_val(p->program, folded);
    }
    return true;
}

static bool parse_level(parser *p, int level);

static bool parse_all(parser *p)
{
    if (!parse_level(p, LOOSEST))
        return false;
    skip_space(p);
    return !*p->at || fail_expecting(p, "an operator");
}

static bool parse_number(parser *p)
{
    char *end = NULL;
    const double value = g_ascii_strtod(p->at, &end);
    if (end == p->at || g_ascii_strncasecmp(p->at, "0x", 2) == 0)
        return fail_expecting(p, "a decimal number");
    if (!isfinite(value))
        return reel_fail_at(p->compiler->error, pos_at(p, p->at),
                            "this number is too large; make it smaller");
    p->at = end;
    return emit(p, constant_op(value));
}

// A variable's value is a formula of its own, read as if in parentheses.
static bool parse_variable(parser *p)
{
    const reel_pos pos = pos_at(p, p->at - 1);
    const size_t length = reel_identifier_length(p->at);
    if (*p->at == '{')
        return reel_fail_at(p->compiler->error, pos, "a variable takes no braces; write $%.*s",
                            (int)MIN(reel_identifier_length(p->at + 1), 60), p->at + 1);
    if (length == 0)
        return fail_expecting(p, "a variable's name, as in $name,");
    g_autofree char *name = g_strndup(p->at, length);
    const reel_node *value = reel_variable(p->compiler->vars, name, pos, p->compiler->error);
    if (!value)
        return false;
    if (value->kind != REEL_SCALAR)
        return reel_fail_at(p->compiler->error, pos, "$%s is not a number; give it one under 'vars'", name);
    if (p->depth >= REEL_MAX_DEPTH)
        return reel_fail_at(p->compiler->error, pos,
                            "$%s refers to itself, or nests past the limit of %d; "
                            "break the cycle",
                            name, REEL_MAX_DEPTH);
    if (!reel_spend(p->compiler, 1, value->bytes, pos))
        return false;

    parser inner = *p;
    inner.text = inner.at = value->text;
    inner.pos = reel_node_text_pos(value);
    const bool parsed = parse_all(&inner);
    p->at += length;
    p->height = inner.height;
    p->randoms = inner.randoms;
    return parsed;
}

static bool parse_call(parser *p, const char *name, reel_pos pos)
{
    const struct function *function = find_function(name);
    if (!function) {
        reel_suggestion hint = {.typed = g_str_has_prefix(name, "Math.") ? name + 5 : name};
        for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
            reel_suggest(&hint, functions[i].name);
        return reel_fail_at(p->compiler->error, pos, "unknown function '%.60s'; %s", name,
                            reel_suggestion_text(&hint));
    }
    reel_op op = function->op;
    int count = 0;
    while (!accept(p, ")")) {
        if (count > 0 && !accept(p, ","))
            return fail_expecting(p, "',' or ')'");
        if (!parse_level(p, LOOSEST) || (++count >= 2 && function->folds && !emit(p, op)))
            return false;
    }
    if (function->folds ? count < 2 : count != op.operands)
        return reel_fail_at(p->compiler->error, pos, "%s() has %d argument%s; give it %d%s", name, count,
                            count == 1 ? "" : "s", op.operands, function->folds ? " or more" : "");
    if (op.code == REEL_OP_RANDOM)
        op.place = reel_hash(p->compiler->place, p->randoms++);
    return function->folds || emit(p, op);
}

static bool parse_name(parser *p)
{
    const char *start = p->at;
    p->at += reel_identifier_length(p->at);
    while (*p->at == '.') {
        const size_t part = MAX(reel_identifier_length(p->at + 1), strspn(p->at + 1, "0123456789"));
        if (part == 0)
            break;
        p->at += 1 + part;
    }
    g_autofree char *name = g_strndup(start, (size_t)(p->at - start));
    const reel_pos pos = pos_at(p, start);
    if (accept(p, "("))
        return parse_call(p, name, pos);

    const struct constant *constant = find_constant(name);
    if (constant)
        return emit(p, constant_op(constant->value));
    if (!p->compiler->bind)
        return reel_fail_at(p->compiler->error, pos, "'%.60s' has no value here; write a number%s", name,
                            reel_node_entry(p->compiler->vars, name) ? ", or put $ before the variable" : "");
    reel_op op = {REEL_OP_LOAD};
    return p->compiler->bind(p->compiler, name, pos, &op.load) && emit(p, op);
}

static bool parse_operand(parser *p)
{
    skip_space(p);
    if (g_ascii_isdigit(*p->at) || *p->at == '.')
        return parse_number(p);
    if (accept(p, "not"))
        return parse_level(p, NOT) && emit(p, (reel_op){REEL_OP_NOT, 1});
    if (accept(p, "-"))
        return parse_level(p, SIGN) && emit(p, (reel_op){REEL_OP_NEGATE, 1});
    if (accept(p, "+"))
        return parse_level(p, SIGN);
    if (accept(p, "("))
        return parse_level(p, LOOSEST) && (accept(p, ")") || fail_expecting(p, "')'"));
    if (accept(p, "$"))
        return parse_variable(p);
    return reel_identifier_length(p->at) ? parse_name(p) : fail_expecting(p, "a number or a name");
}

static const struct infix *next_infix(parser *p)
{
    skip_space(p);
    for (size_t i = 0; *p->at && i < G_N_ELEMENTS(infixes); i++) {
        if (*p->at == *infixes[i].symbol && looking_at(p, infixes[i].symbol))
            return &infixes[i];
    }
    return NULL;
}

// Reads an operand and the operators after it that bind tighter than `level`.
static bool parse_level(parser *p, int level)
{
    if (++p->depth > 2 * REEL_MAX_DEPTH)
        return reel_fail_at(p->compiler->error, p->pos,
                            "this formula nests past the limit of %d; split it up", 2 * REEL_MAX_DEPTH);
    if (!parse_operand(p))
        return false;
    bool compared = false;
    for (const struct infix *infix = next_infix(p); infix && infix->level > level; infix = next_infix(p)) {
        if (infix->level == COMPARISON && compared)
            return reel_fail_at(p->compiler->error, pos_at(p, p->at),
                                "comparisons do not chain; write a < b and b < c");
        compared = infix->level == COMPARISON;
        p->at += strlen(infix->symbol);
        if (!parse_level(p, infix->level == POWER ? SIGN : infix->level) || !emit(p, infix->op))
            return false;
    }
    p->depth--;
    return true;
}

bool reel_formula_compile(reel_compiler *compiler, const char *text, reel_pos pos, reel_formula *formula)
{
    // The zeroed terminator is REEL_OP_END.
    g_autoptr(GArray) program = g_array_new(true, false, sizeof(reel_op));
    parser p = {.compiler = compiler, .text = text, .at = text, .pos = pos, .program = program};
    *formula = (reel_formula){0};
    if (!parse_all(&p))
        return false;
    const reel_op *first = &g_array_index(program, reel_op, 0);
    if (program->len > 1 || !is_constant(first))
        formula->program = reel_arena_copy(compiler->arena, first, (program->len + 1) * sizeof *first);
    else if (isfinite(first->load.constant))
        formula->constant = first->load.constant;
    else
        return reel_fail_at(compiler->error, pos, "'%.60s' is not finite; look for a division by zero", text);
    return true;
}

bool reel_formula_fix(reel_compiler *compiler, const char *text, reel_pos pos, double *value)
{
    reel_formula formula;
    if (!reel_formula_compile(compiler, text, pos, &formula))
        return false;
    for (const reel_op *op = formula.program; op && op->code != REEL_OP_END; op++) {
        if (op->code == REEL_OP_LOAD && !is_constant(op))
            return reel_fail_at(
                compiler->error, pos,
                "'%.60s' changes during the run, but this value is fixed before it; use numbers, "
                "variables, width and height",
                text);
    }
    *value = reel_eval(&formula, &(reel_scope){.seed = compiler->seed});
    return isfinite(*value) ||
           reel_fail_at(compiler->error, pos, "'%.60s' is not finite; look for a division by zero", text);
}
