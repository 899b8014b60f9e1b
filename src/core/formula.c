#include "core/formula_ops.h"

#include <math.h>

#include "core/hash.h"

static double load(const reel_binding *binding, const reel_scope *scope)
{
    switch (binding->origin) {
    case REEL_FROM_STATE:
        return scope->state[binding->slot + binding->stride * scope->copy];
    case REEL_FROM_SELF:
        return scope->self[binding->slot];
    case REEL_FROM_PREVIOUS:
        return scope->previous[binding->slot];
    case REEL_FROM_COPY:
        return (double)scope->copy;
    case REEL_FROM_VERB_TIME:
        return scope->verb_time;
    default:
        return binding->constant;
    }
}

static double random_unit(uint64_t place, const reel_scope *scope)
{
    return reel_hash_unit(
        reel_hash_number(reel_hash(reel_hash(scope->seed, place), scope->copy), scope->tick));
}

static double apply(const reel_op *op, const double *x, const reel_scope *scope)
{
    // The parser has checked that each operator has its operands.
    // NOLINTBEGIN(clang-analyzer-core.*)
    switch (op->code) {
    case REEL_OP_LOAD:
        return load(&op->load, scope);
    case REEL_OP_RANDOM:
        return x[0] + (x[1] - x[0]) * random_unit(op->place, scope);
    case REEL_OP_IF:
        return x[0] != 0 ? x[1] : x[2];
    case REEL_OP_CLAMP:
        return x[0] < x[1] ? x[1] : x[0] > x[2] ? x[2] : x[0];
    case REEL_OP_LERP:
        return x[0] + (x[1] - x[0]) * x[2];
    case REEL_OP_NEGATE:
        return -x[0];
    case REEL_OP_NOT:
        return x[0] == 0;
    case REEL_OP_CALL1:
        return op->call1(x[0]);
    case REEL_OP_CALL2:
        return op->call2(x[0], x[1]);
    case REEL_OP_ADD:
        return x[0] + x[1];
    case REEL_OP_SUBTRACT:
        return x[0] - x[1];
    case REEL_OP_MULTIPLY:
        return x[0] * x[1];
    case REEL_OP_DIVIDE:
        return x[0] / x[1];
    case REEL_OP_LESS:
        return x[0] < x[1];
    case REEL_OP_AT_MOST:
        return x[0] <= x[1];
    case REEL_OP_GREATER:
        return x[0] > x[1];
    case REEL_OP_AT_LEAST:
        return x[0] >= x[1];
    case REEL_OP_EQUAL:
        return x[0] == x[1];
    case REEL_OP_UNEQUAL:
        return x[0] != x[1];
    case REEL_OP_AND:
        return x[0] != 0 && x[1] != 0;
    case REEL_OP_OR:
        return x[0] != 0 || x[1] != 0;
    default:
        return NAN;
    }
    // NOLINTEND(clang-analyzer-core.*)
}

double reel_formula_run(const reel_op *program, const reel_scope *scope)
{
    double stack[REEL_FORMULA_STACK];
    double *top = stack;
    stack[0] = 0;
    for (const reel_op *op = program; op->code != REEL_OP_END; op++) {
        top -= op->operands;
        *top = apply(op, top, scope);
        top++;
    }
    return stack[0];
}
