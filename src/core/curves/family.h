// A curve family: its names, the table of its arguments, and how they become a curve.
#pragma once

#include "core/curves/model.h"
#include "core/curves/text.h"

enum { REEL_CURVE_MAX_PARAMS = 16 };

typedef struct reel_curve_constant {
    const char *name;
    double value;
} reel_curve_constant;

typedef enum reel_curve_param_kind {
    REEL_PARAM_NUMBER,
    REEL_PARAM_SECONDS, ///< A number that may carry a unit.
    REEL_PARAM_WORD,    ///< One of `constants`.
    REEL_PARAM_NESTED,  ///< Holds more arguments, as in `config: {...}`.
    REEL_PARAM_REFUSED, ///< The library has it and we do not; `doc` says what to do.
} reel_curve_param_kind;

typedef struct reel_curve_param {
    const char *name;
    double initial; ///< NAN for none.
    double min, max;
    const char *doc;
    /// Where a family can be described in several ways, a bit for each that this belongs to; 0 for all.
    unsigned ways;
    reel_curve_param_kind kind;
    const char *alias;
    const reel_curve_constant *constants;
} reel_curve_param;

/// A name for a set of arguments. Zeros leave the defaults as they are.
typedef struct reel_curve_preset {
    const char *name;
    double values[4];
    unsigned ways;
} reel_curve_preset;

/// The arguments as read and checked, in the order of the family's table.
typedef struct reel_curve_args {
    reel_curve_text *text;
    reel_span name, list; ///< The list is what the brackets hold; its start is NULL without them.
    double value[REEL_CURVE_MAX_PARAMS];
    const char *given[REEL_CURVE_MAX_PARAMS]; ///< Where each was written, or NULL.
    unsigned ways;                            ///< Those that fit everything given.
    reel_arena *arena;
} reel_curve_args;

/// Each table ends with a zeroed row, and may be NULL.
typedef struct reel_curve_family {
    const char *name; ///< NULL where there are only keywords.
    const char *example;
    const reel_curve_param *params;    ///< Without them, `build` reads the list itself.
    size_t positional;                 ///< How many of the first need no name.
    const reel_curve_preset *keywords; ///< Curves in their own right, such as `ease-out`.
    const reel_curve_preset *presets;  ///< Written first in the list, perhaps as a call round the rest.
    bool (*build)(const reel_curve_args *args, reel_curve *curve);
} reel_curve_family;

/// Ends with NULL.
extern const reel_curve_family *const reel_curve_families[];

const reel_curve_preset *reel_curve_find_preset(const reel_curve_preset *presets, reel_span name);

/// Fills in @p args from the defaults, @p keyword (which may be NULL) and the list.
bool reel_curve_read_args(const reel_curve_family *family, const reel_curve_preset *keyword,
                          reel_curve_args *args);

// Rows and limits that several families share. Within them, every spring stays finite.
#define REEL_STIFFNESS_RANGE 1e-6, 1e12
#define REEL_DAMPING_RANGE 0, 1e12
#define REEL_MASS_RANGE 1e-6, 1e6
#define REEL_RATIO_RANGE 0, 1e6
#define REEL_PERIOD_RANGE 0.001, 60
#define REEL_BOUNCE_RANGE -0.999, 1
#define REEL_VELOCITY_RANGE -1e12, 1e12
#define REEL_UNUSED_PARAM(name)                          \
    {                                                    \
        name, 0, 0, 1e12, "Accepted, and has no effect." \
    }
