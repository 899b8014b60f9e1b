// Formulas, compiled to a postfix program over the state's slots.
#pragma once

#include <math.h>
#include <stdint.h>

#include "core/arena.h"
#include "core/error.h"

/// Where a name's value is found when a formula runs.
typedef enum reel_origin {
    REEL_FROM_CONSTANT,
    REEL_FROM_STATE,
    REEL_FROM_SELF,
    REEL_FROM_PREVIOUS,
    REEL_FROM_COPY,
    REEL_FROM_VERB_TIME,
} reel_origin;

typedef struct reel_binding {
    reel_origin origin;
    size_t slot;
    size_t stride; ///< From the state: how far the slot moves with each copy.
    double constant;
} reel_binding;

/// What a running formula can see.
typedef struct reel_scope {
    const double *state;
    const double *self, *previous; ///< This body's slots, and those of the copy before it.
    size_t copy;
    uint64_t seed;
    double tick, verb_time;
} reel_scope;

typedef struct reel_formula {
    const struct reel_op *program; ///< NULL for a constant.
    double constant;
} reel_formula;

typedef struct reel_node reel_node;

/// What compiling needs. Whoever supplies `bind` embeds this as the first member of its own context.
typedef struct reel_compiler {
    reel_arena *arena;
    GError **error;
    const reel_node *vars; ///< A mapping, or NULL.
    /// Finds a live name, or reports why not. NULL where there are none.
    bool (*bind)(struct reel_compiler *compiler, const char *name, reel_pos pos, reel_binding *binding);
    /// Reports a character that no font has. NULL where text is not drawn.
    bool (*check_text)(struct reel_compiler *compiler, const char *text, reel_pos pos);
    uint64_t seed;  ///< For `random` in values that are fixed before the run.
    uint64_t place; ///< A hash of the keys that lead to the value being read; it tells `random` calls apart.
    size_t work;    ///< What reel_spend has counted.
} reel_compiler;

/// Counts operations in formulas, and the text that variables bring in. A few short variables can double
/// either without end, so it fails past the limit.
bool reel_spend(reel_compiler *compiler, size_t operations, size_t bytes, reel_pos pos);

bool reel_formula_compile(reel_compiler *compiler, const char *text, reel_pos pos, reel_formula *formula);

/// Evaluates a formula that must be fixed before the run, and finite.
bool reel_formula_fix(reel_compiler *compiler, const char *text, reel_pos pos, double *value);

/// Whether formulas give @p name a meaning of their own, as a function, a constant or an operator.
bool reel_formula_reserves(const char *name);

double reel_formula_run(const struct reel_op *program, const reel_scope *scope);

static inline double reel_eval(const reel_formula *formula, const reel_scope *scope)
{
    return formula->program ? reel_formula_run(formula->program, scope) : formula->constant;
}

/// For a value that may be clamped or compared, which would hide that it is not finite: sets @p faulty if so.
static inline double reel_eval_checked(const reel_formula *formula, const reel_scope *scope, bool *faulty)
{
    const double value = reel_eval(formula, scope);
    if (formula->program && !isfinite(value))
        *faulty = true;
    return value;
}
